BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('v3.2.0.a');
CREATE TABLE studies (
	study_id INTEGER NOT NULL, 
	study_name VARCHAR(512) NOT NULL, 
	PRIMARY KEY (study_id)
);
INSERT INTO "studies" VALUES(1,'many-classes-a0b99dcf29');
CREATE TABLE study_directions (
	study_direction_id INTEGER NOT NULL, 
	direction VARCHAR(8) NOT NULL, 
	study_id INTEGER NOT NULL, 
	objective INTEGER NOT NULL, 
	PRIMARY KEY (study_direction_id), 
	UNIQUE (study_id, objective), 
	FOREIGN KEY(study_id) REFERENCES studies (study_id)
);
INSERT INTO "study_directions" VALUES(1,'MAXIMIZE',1,0);
CREATE TABLE study_system_attributes (
	study_system_attribute_id INTEGER NOT NULL, 
	study_id INTEGER, 
	"key" VARCHAR(512), 
	value_json TEXT, 
	PRIMARY KEY (study_system_attribute_id), 
	UNIQUE (study_id, "key"), 
	FOREIGN KEY(study_id) REFERENCES studies (study_id)
);
INSERT INTO "study_system_attributes" VALUES(1,1,'artifacts:many-classes-a0b99dcf29-17116382517cf74a90e4.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-17116382517cf74a90e4.parquet\", \"filename\": \"test-rows.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "study_system_attributes" VALUES(2,1,'study:metric_names','["validation score"]');
INSERT INTO "study_system_attributes" VALUES(3,1,'dashboard:note_ver','4');
INSERT INTO "study_system_attributes" VALUES(4,1,'dashboard:note_str:0','"**Of 2 curves, a higher h-affable share has no clear effect on macro-F1 on 2. On 2 the test set is too small to tell. Original\\: The adversarial-only arm is 12.5 macro-F1 points above the random arm at training size 50.**\n\nCells\\: 18 finished, 0 failed, 0 missing.\n\n> Of 229 edits, training can use 167\\: 120 h-adversarials and 47 h-affables, of 86 of the 114 originals. Of the others, 39 follow their source out of training, to the test side; 23 follow their source out of training, to validation.\n\n> The test set original has only 31 rows in 4 classes, 4 in the smallest. However many seeds are run, a change under about 29 points is lost in the luck of those rows. Finding one of 5 points takes about 370 rows at this class mix.\n\n> The test set edited has only 39 rows in 4 classes, 6 in the smallest. However many seeds are run, a change under about 22 points is lost in the luck of those rows. Finding one of 5 points takes about 340 rows at this class mix.\n\n> Too small to judge in the test set original, with under 20 rows, are 4 of the 4 classes\\: ''hot'' (4), ''warm'' (7), ''mild'' (8), ''cold'' (12).\n\n> Too small to judge in the test set edited, with under 20 rows, are 4 of the 4 classes\\: ''warm'' (6), ''cold'' (10), ''mild'' (10), ''hot'' (13).\n\n### Macro-F1 by h-affable share (original)\n\nh-affable share has no clear effect on macro-F1. The curve could be flat (p = 0.933). A gain of up to 37.3 points could have been missed, or a loss of up to 34.9 points. More seeds alone would not settle a change of 2.0 points\\: the test set has 31 rows in 4 classes, 4 in the smallest, and should have about 2,500 rows.\n\nAt h-affable share 0.2, no class can be judged. The confusions that shrink most, in test rows a run\\: ''warm'' taken for ''cold'' (4.7 to 3.3) and ''mild'' taken for ''cold'' (2.0 to 1.3). The confusion that grows most, in test rows a run\\: ''warm'' taken for ''mild'' (0.0 to 1.0).\n\n### Macro-F1 by h-affable share (edited)\n\nh-affable share has no clear effect on macro-F1. The curve could be flat (p = 0.595). A gain of up to 24.3 points could"');
INSERT INTO "study_system_attributes" VALUES(5,1,'dashboard:note_str:1','" have been missed, or a loss of up to 15.7 points. More seeds alone would not settle a change of 4.3 points\\: the test set has 39 rows in 4 classes, 6 in the smallest, and should have about 400 rows.\n\nAt h-affable share 0.2, no class can be judged. The confusions that shrink most, in test rows a run\\: ''warm'' taken for ''cold'' (3.7 to 2.7) and ''hot'' taken for ''cold'' (9.3 to 8.7). The confusion that grows most, in test rows a run\\: ''warm'' taken for ''mild'' (0.0 to 0.7).\n\n### Macro-F1 by training size (original)\n\nThe adversarial-only arm is 12.5 macro-F1 points above the random arm at training size 50. The difference of 12.5 points at training size 50 has a 95% interval of 5.1 to 19.9, or 1.6 to 23.4 with the test rows resampled too. Intervals are for one value alone, whereas p = 0.037 is corrected for 2 comparisons. At training size 60, no class can be judged. The confusions that shrink most, in test rows a run\\: ''warm'' taken for ''cold'' (2.0 to 0.3) and ''mild'' taken for ''cold'' (1.7 to 0.3). The confusion that grows most, in test rows a run\\: ''cold'' taken for ''warm'' (0.7 to 1.0). Counted in samples of the random arm, 50 are worth over 60 (40.1 to over 60) and 60 are worth over 60 (45.9 to over 60). Those intervals come from the fitted curves, and do not allow for having looked at every size. Within the adversarial-only arm, training sizes from 50.3 to 60 raise macro-F1 by up to 22.2 points. That window keeps 80% of the peak gain; values outside it may give a smaller one. With the test rows resampled too, the change''s interval is 8.7 to 35.7. More seeds would do little for it\\: the test set has 31 rows in 4 classes, 4 in the smallest, and should have about 82 rows.\n\nWithin the random arm, training sizes from 54.4 to 60 raise macro-F1 by up to 8.5 points. That window keeps 80% of the peak gain; values outside it may give a smaller one. With the test rows resampled too, the change''s interval is -0.7 to 17.8. More seeds would do little for it\\: the test set has 31 rows in 4 classes, 4 in the smallest, and should have a"');
INSERT INTO "study_system_attributes" VALUES(6,1,'dashboard:plot_data:figure-001:0','"{\"data\":[{\"hoverinfo\":\"y\",\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[0.0,0.2,0.0,0.2,0.0,0.2],\"xaxis\":\"x\",\"y\":[67.08,86.97,62.63,68.47,52.38,30.25],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[4.35,16.7],\"color\":\"rgba(0,114,178,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"Mean at 0, 3 runs\",\"Mean at 0.2, 3 runs\"],\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,1)\",\"size\":8,\"symbol\":\"circle\"},\"mode\":\"markers\",\"name\":\"Mean\",\"showlegend\":true,\"x\":[0.0,0.2],\"xaxis\":\"x\",\"y\":[60.7,61.9],\"yaxis\":\"y\",\"type\":\"scatter\"}],\"layout\":{\"annotations\":[{\"align\":\"left\",\"font\":{\"color\":\"#565e68\",\"size\":12},\"showarrow\":false,\"text\":\"Small dots are runs; large marks are means with their standard errors. * p&lt;0.1, **\\u003cbr\\u003ep&lt;0.05, *** p&lt;0.001 against the lowest h-affable share (paired t test,\\u003cbr\\u003eHolm-corrected).\",\"x\":0,\"xanchor\":\"left\",\"xref\":\"paper\",\"xshift\":-40,\"y\":0,\"yanchor\":\"top\",\"yref\":\"paper\",\"yshift\":-48}],\"font\":{\"color\":\"#222\",\"family\":\"Helvetica, Arial, sans-serif\",\"size\":13},\"height\":450,\"hovermode\":\"closest\",\"legend\":{\"orientation\":\"h\",\"x\":0,\"y\":1.01,\"yanchor\":\"bottom\"},\"margin\":{\"b\":104,\"l\":56,\"r\":14,\"t\":80},\"paper_bgcolor\":\"white\",\"plot_bgcolor\":\"white\",\"showlegend\":true,\"title\":{\"font\":{\"size\":12},\"pad\":{\"l\":16,\"t\":22},\"text\":\"\\u003cb\\u003eTest scores: Macro-F1 by h-affable share (original)\\u003c\\u002fb\\u003e\\u003cbr\\u003eh-affable share has no clear effect on macro-F1.\",\"x\":0,\"xanchor\":\"left\",\"y\":1,\"yanchor\":\"top\"},\"xaxis\":{\"anchor\":\"y\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"range\":[-0.012,0.21200000000000002],\"showgrid\":false,\"showline\":true,\"ticks\":\"outside\",\"ticktext\":[\"0\",\"0.2\"],\"tickvals\":[0.0,0.2],\"title\":{\"standoff\":6,\"text\":\"h-affable share\"},\"type\":\"linear\",\"zeroline\":false},\"yaxis\":{\"anchor\":\"x\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"showline\":true,\"ticks\":\"outside\",\"title\":{\"standoff\":6,\"text\":\"Macro-F1 (%)\"},"');
INSERT INTO "study_system_attributes" VALUES(7,1,'dashboard:plot_data:figure-002:0','"{\"data\":[{\"hoverinfo\":\"y\",\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[0.0,0.2,0.0,0.2,0.0,0.2],\"xaxis\":\"x\",\"y\":[52.87,70.86,53.29,50.14,40.79,38.87],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[4.1,9.37],\"color\":\"rgba(0,114,178,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"Mean at 0, 3 runs\",\"Mean at 0.2, 3 runs\"],\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,1)\",\"size\":8,\"symbol\":\"circle\"},\"mode\":\"markers\",\"name\":\"Mean\",\"showlegend\":true,\"x\":[0.0,0.2],\"xaxis\":\"x\",\"y\":[48.98,53.29],\"yaxis\":\"y\",\"type\":\"scatter\"}],\"layout\":{\"annotations\":[{\"align\":\"left\",\"font\":{\"color\":\"#565e68\",\"size\":12},\"showarrow\":false,\"text\":\"Small dots are runs; large marks are means with their standard errors. * p&lt;0.1, **\\u003cbr\\u003ep&lt;0.05, *** p&lt;0.001 against the lowest h-affable share (paired t test,\\u003cbr\\u003eHolm-corrected).\",\"x\":0,\"xanchor\":\"left\",\"xref\":\"paper\",\"xshift\":-40,\"y\":0,\"yanchor\":\"top\",\"yref\":\"paper\",\"yshift\":-48}],\"font\":{\"color\":\"#222\",\"family\":\"Helvetica, Arial, sans-serif\",\"size\":13},\"height\":450,\"hovermode\":\"closest\",\"legend\":{\"orientation\":\"h\",\"x\":0,\"y\":1.01,\"yanchor\":\"bottom\"},\"margin\":{\"b\":104,\"l\":56,\"r\":14,\"t\":80},\"paper_bgcolor\":\"white\",\"plot_bgcolor\":\"white\",\"showlegend\":true,\"title\":{\"font\":{\"size\":12},\"pad\":{\"l\":16,\"t\":22},\"text\":\"\\u003cb\\u003eTest scores: Macro-F1 by h-affable share (edited)\\u003c\\u002fb\\u003e\\u003cbr\\u003eh-affable share has no clear effect on macro-F1.\",\"x\":0,\"xanchor\":\"left\",\"y\":1,\"yanchor\":\"top\"},\"xaxis\":{\"anchor\":\"y\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"range\":[-0.012,0.21200000000000002],\"showgrid\":false,\"showline\":true,\"ticks\":\"outside\",\"ticktext\":[\"0\",\"0.2\"],\"tickvals\":[0.0,0.2],\"title\":{\"standoff\":6,\"text\":\"h-affable share\"},\"type\":\"linear\",\"zeroline\":false},\"yaxis\":{\"anchor\":\"x\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"showline\":true,\"ticks\":\"outside\",\"title\":{\"standoff\":6,\"text\":\"Macro-F1 (%)\"},\""');
INSERT INTO "study_system_attributes" VALUES(8,1,'dashboard:plot_data:figure-003:0','"{\"data\":[{\"fill\":\"toself\",\"fillcolor\":\"rgba(0,114,178,0.14)\",\"hoverinfo\":\"skip\",\"legendgroup\":\"0\",\"mode\":\"none\",\"showlegend\":false,\"x\":[40.0,41.25,42.5,43.75,45.0,46.25,47.5,48.75,50.0,51.25,52.5,53.75,55.0,56.25,57.5,58.75,60.0,60.0,58.75,57.5,56.25,55.0,53.75,52.5,51.25,50.0,48.75,47.5,46.25,45.0,43.75,42.5,41.25,40.0],\"xaxis\":\"x\",\"y\":[50.28,51.08,51.91,52.36,52.83,53.57,54.07,54.33,55.01,55.63,56.41,56.77,57.4,57.62,58.05,58.5,58.86,82.07,81.36,80.6,79.98,79.4,79.19,78.52,77.8,77.46,76.96,76.53,76.09,75.72,75.39,74.94,73.93,72.7],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"skip\",\"legendgroup\":\"0\",\"line\":{\"color\":\"rgba(0,114,178,1)\",\"width\":2},\"mode\":\"lines\",\"showlegend\":false,\"x\":[40.0,41.25,42.5,43.75,45.0,46.25,47.5,48.75,50.0,51.25,52.5,53.75,55.0,56.25,57.5,58.75,60.0],\"xaxis\":\"x\",\"y\":[61.19,61.97,62.81,63.52,64.16,64.77,65.34,65.88,66.39,66.87,67.33,67.78,68.2,68.61,68.99,69.35,69.69],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"y\",\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[39.825,49.825,59.825,39.825,49.825,59.825,39.825,49.825,59.825],\"xaxis\":\"x\",\"y\":[67.08,71.97,71.53,62.63,69.35,74.17,52.38,56.48,66.2],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[4.35,4.79,2.34],\"color\":\"rgba(0,114,178,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"random at 40, 3 runs\",\"random at 50, 3 runs\",\"random at 60, 3 runs\"],\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,1)\",\"size\":8,\"symbol\":\"circle\"},\"mode\":\"markers\",\"name\":\"random\",\"showlegend\":true,\"x\":[39.825,49.825,59.825],\"xaxis\":\"x\",\"y\":[60.7,65.93,70.63],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"fill\":\"toself\",\"fillcolor\":\"rgba(204,121,167,0.14)\",\"hoverinfo\":\"skip\",\"legendgroup\":\"3\",\"mode\":\"none\",\"showlegend\":false,\"x\":[40.0,41.25,42.5,43.75,45.0,46.25,47.5,48.75,50.0,51.25,52.5,53.75,55.0,56.25,57.5,58.75,60.0,60.0,58.75,57.5,56.25,55.0,53.75,52.5,51.25,50.0,48.75,47.5,46.25,45.0,43.75,42.5,41.25,40.0],\"xaxis\":\"x\",\"y\":[46.0,48.84,52.66,54.96,57.33,5"');
INSERT INTO "study_system_attributes" VALUES(9,1,'dashboard:plot_data:figure-003:1','"9.88,61.96,62.84,64.18,65.6,66.25,66.93,67.33,67.72,68.12,68.52,68.43,98.49,98.34,97.77,97.5,96.73,96.05,95.12,94.27,93.41,92.23,91.6,90.98,89.23,87.6,85.42,80.45,76.11],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"skip\",\"legendgroup\":\"3\",\"line\":{\"color\":\"rgba(204,121,167,1)\",\"width\":2},\"mode\":\"lines\",\"showlegend\":false,\"x\":[40.0,41.25,42.5,43.75,45.0,46.25,47.5,48.75,50.0,51.25,52.5,53.75,55.0,56.25,57.5,58.75,60.0],\"xaxis\":\"x\",\"y\":[60.95,64.32,67.83,70.59,72.81,74.65,76.17,77.44,78.5,79.38,80.14,80.82,81.42,81.93,82.39,82.79,83.14],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"y\",\"legendgroup\":\"3\",\"marker\":{\"color\":\"rgba(204,121,167,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[40.175,50.175,60.175,40.175,50.175,60.175,40.175,50.175,60.175],\"xaxis\":\"x\",\"y\":[67.08,87.22,92.68,62.63,82.22,80.71,52.38,65.84,77.04],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[4.35,6.46,4.72],\"color\":\"rgba(204,121,167,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"adversarial-only at 40, 3 runs\",\"adversarial-only at 50, 3 runs\",\"adversarial-only at 60, 3 runs\"],\"legendgroup\":\"3\",\"marker\":{\"color\":\"rgba(204,121,167,1)\",\"size\":8,\"symbol\":\"triangle-up\"},\"mode\":\"markers\",\"name\":\"adversarial-only\",\"showlegend\":true,\"x\":[40.175,50.175,60.175],\"xaxis\":\"x\",\"y\":[60.7,78.43,83.48],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"cliponaxis\":false,\"hoverinfo\":\"skip\",\"legendgroup\":\"3\",\"mode\":\"text\",\"showlegend\":false,\"text\":[\"**\",\"*\"],\"textfont\":{\"color\":\"rgba(204,121,167,1)\",\"size\":17},\"textposition\":\"top center\",\"x\":[50.175,60.175],\"xaxis\":\"x\",\"y\":[87.22,92.68],\"yaxis\":\"y\",\"type\":\"scatter\"}],\"layout\":{\"annotations\":[{\"align\":\"left\",\"font\":{\"color\":\"#565e68\",\"size\":12},\"showarrow\":false,\"text\":\"Small dots are runs; large marks are means with their standard errors. Lines are\\u003cbr\\u003efitted curves with 95% bands. * p&lt;0.1, ** p&lt;0.05, *** p&lt;0.001 against the random\\u003cbr\\u003earm (paired t test, Holm-corrected).\",\"x\":0,\"xanchor\":\"left\",\"xref\":\"paper\",\"xshift\":-40,\"y\":0,\"yanchor\":\"t"');
INSERT INTO "study_system_attributes" VALUES(10,1,'dashboard:plot_data:figure-004:0','"{\"data\":[{\"fill\":\"toself\",\"fillcolor\":\"rgba(0,114,178,0.14)\",\"hoverinfo\":\"skip\",\"legendgroup\":\"0\",\"mode\":\"none\",\"showlegend\":false,\"x\":[40.0,41.25,42.5,43.75,45.0,46.25,47.5,48.75,50.0,51.25,52.5,53.75,55.0,56.25,57.5,58.75,60.0,60.0,58.75,57.5,56.25,55.0,53.75,52.5,51.25,50.0,48.75,47.5,46.25,45.0,43.75,42.5,41.25,40.0],\"xaxis\":\"x\",\"y\":[38.15,39.78,41.43,42.84,43.43,44.32,45.3,46.0,46.4,46.76,47.3,47.75,48.27,48.29,48.45,48.66,48.96,73.33,72.91,72.16,71.62,71.5,71.09,70.53,70.16,69.91,69.64,69.08,68.53,67.77,67.19,66.31,63.06,62.57],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"skip\",\"legendgroup\":\"0\",\"line\":{\"color\":\"rgba(0,114,178,1)\",\"width\":2},\"mode\":\"lines\",\"showlegend\":false,\"x\":[40.0,41.25,42.5,43.75,45.0,46.25,47.5,48.75,50.0,51.25,52.5,53.75,55.0,56.25,57.5,58.75,60.0],\"xaxis\":\"x\",\"y\":[49.78,51.35,53.08,54.37,55.4,56.25,56.97,57.59,58.11,58.56,58.96,59.33,59.67,59.97,60.26,60.53,60.78],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"y\",\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[39.825,49.825,59.825,39.825,49.825,59.825,39.825,49.825,59.825],\"xaxis\":\"x\",\"y\":[52.87,69.86,58.89,53.29,61.83,61.71,40.79,48.84,57.95],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[4.1,6.12,1.13],\"color\":\"rgba(0,114,178,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"random at 40, 3 runs\",\"random at 50, 3 runs\",\"random at 60, 3 runs\"],\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,1)\",\"size\":8,\"symbol\":\"circle\"},\"mode\":\"markers\",\"name\":\"random\",\"showlegend\":true,\"x\":[39.825,49.825,59.825],\"xaxis\":\"x\",\"y\":[48.98,60.18,59.51],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"fill\":\"toself\",\"fillcolor\":\"rgba(204,121,167,0.14)\",\"hoverinfo\":\"skip\",\"legendgroup\":\"3\",\"mode\":\"none\",\"showlegend\":false,\"x\":[40.0,41.25,42.5,43.75,45.0,46.25,47.5,48.75,50.0,51.25,52.5,53.75,55.0,56.25,57.5,58.75,60.0,60.0,58.75,57.5,56.25,55.0,53.75,52.5,51.25,50.0,48.75,47.5,46.25,45.0,43.75,42.5,41.25,40.0],\"xaxis\":\"x\",\"y\":[35.62,37.08,38.1,39.31,40.96"');
INSERT INTO "study_system_attributes" VALUES(11,1,'dashboard:plot_data:figure-004:1','",42.6,44.13,45.4,47.06,48.21,49.36,50.22,50.96,52.02,52.85,53.78,54.21,83.19,82.47,81.89,80.73,79.88,79.02,78.14,77.15,76.48,75.03,74.32,73.16,72.31,70.59,69.21,66.56,63.89],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"skip\",\"legendgroup\":\"3\",\"line\":{\"color\":\"rgba(204,121,167,1)\",\"width\":2},\"mode\":\"lines\",\"showlegend\":false,\"x\":[40.0,41.25,42.5,43.75,45.0,46.25,47.5,48.75,50.0,51.25,52.5,53.75,55.0,56.25,57.5,58.75,60.0],\"xaxis\":\"x\",\"y\":[49.34,50.98,52.78,54.39,55.91,57.37,58.75,60.04,61.23,62.32,63.32,64.25,65.12,65.89,66.61,67.26,67.85],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"y\",\"legendgroup\":\"3\",\"marker\":{\"color\":\"rgba(204,121,167,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[40.175,50.175,60.175,40.175,50.175,60.175,40.175,50.175,60.175],\"xaxis\":\"x\",\"y\":[52.87,64.37,66.99,53.29,69.72,76.78,40.79,48.01,62.44],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[4.1,6.53,4.23],\"color\":\"rgba(204,121,167,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"adversarial-only at 40, 3 runs\",\"adversarial-only at 50, 3 runs\",\"adversarial-only at 60, 3 runs\"],\"legendgroup\":\"3\",\"marker\":{\"color\":\"rgba(204,121,167,1)\",\"size\":8,\"symbol\":\"triangle-up\"},\"mode\":\"markers\",\"name\":\"adversarial-only\",\"showlegend\":true,\"x\":[40.175,50.175,60.175],\"xaxis\":\"x\",\"y\":[48.98,60.7,68.74],\"yaxis\":\"y\",\"type\":\"scatter\"}],\"layout\":{\"annotations\":[{\"align\":\"left\",\"font\":{\"color\":\"#565e68\",\"size\":12},\"showarrow\":false,\"text\":\"Small dots are runs; large marks are means with their standard errors. Lines are\\u003cbr\\u003efitted curves with 95% bands. * p&lt;0.1, ** p&lt;0.05, *** p&lt;0.001 against the random\\u003cbr\\u003earm (paired t test, Holm-corrected).\",\"x\":0,\"xanchor\":\"left\",\"xref\":\"paper\",\"xshift\":-40,\"y\":0,\"yanchor\":\"top\",\"yref\":\"paper\",\"yshift\":-48}],\"font\":{\"color\":\"#222\",\"family\":\"Helvetica, Arial, sans-serif\",\"size\":13},\"height\":450,\"hovermode\":\"closest\",\"legend\":{\"orientation\":\"h\",\"x\":0,\"y\":1.01,\"yanchor\":\"bottom\"},\"margin\":{\"b\":104,\"l\":56,\"r\":14,\"t\":80},\"paper_bgcolor\":\"wh"');
INSERT INTO "study_system_attributes" VALUES(12,1,'dashboard:plot_data:figure-001:1','"\"zeroline\":false},\"template\":{\"data\":{\"scatter\":[{\"type\":\"scatter\"}]}}}}"');
INSERT INTO "study_system_attributes" VALUES(13,1,'dashboard:plot_data:figure-002:1','"zeroline\":false},\"template\":{\"data\":{\"scatter\":[{\"type\":\"scatter\"}]}}}}"');
INSERT INTO "study_system_attributes" VALUES(14,1,'dashboard:note_str:2','"bout 220 rows.\n\n### Macro-F1 by training size (edited)\n\nThe adversarial-only arm does not clearly differ from the random arm in macro-F1. The difference of 9.2 points at training size 60 has a 95% interval of -4.1 to 22.6, or -6.3 to 24.7 with the test rows resampled too. Intervals are for one value alone, whereas p = 0.194 is corrected for 2 comparisons. At training size 60, no class can be judged. The confusions that shrink most, in test rows a run\\: ''hot'' taken for ''cold'' (8.3 to 7.0) and ''warm'' taken for ''cold'' (1.7 to 0.3). The confusion that grows most, in test rows a run\\: ''cold'' taken for ''mild'' (2.3 to 2.7). Counted in samples of the random arm, 50 are worth over 60 (under 40 to over 60) and 60 are worth over 60 (under 40 to over 60). Those intervals come from the fitted curves, and do not allow for having looked at every size. Within the adversarial-only arm, training sizes from 53.6 to 60 raise macro-F1 by up to 18.5 points. That window keeps 80% of the peak gain; values outside it may give a smaller one. With the test rows resampled too, the change''s interval is 6.1 to 31.5. More seeds would do little for it\\: the test set has 39 rows in 4 classes, 6 in the smallest, and should have about 92 rows.\n\nWithin the random arm, training sizes from 51.3 to 60 raise macro-F1 by up to 11.0 points. That window keeps 80% of the peak gain; values outside it may give a smaller one. With the test rows resampled too, the change''s interval is -0.5 to 22.4. More seeds would do little for it\\: the test set has 39 rows in 4 classes, 6 in the smallest, and should have about 160 rows.\n\n---\n\n[The front page](/studies) has the whole report, and each cell''s state. The curves on the History page show test scores. The objective there is the validation score. Its best value and Hyperparameter Importance are no finding: they take noise for an effect. A trial that was interrupted shows as Fail, and its cell counts as missing."');
INSERT INTO "study_system_attributes" VALUES(15,1,'dashboard:plot_data:figure-003:2','"op\",\"yref\":\"paper\",\"yshift\":-48}],\"font\":{\"color\":\"#222\",\"family\":\"Helvetica, Arial, sans-serif\",\"size\":13},\"height\":450,\"hovermode\":\"closest\",\"legend\":{\"orientation\":\"h\",\"x\":0,\"y\":1.01,\"yanchor\":\"bottom\"},\"margin\":{\"b\":104,\"l\":56,\"r\":14,\"t\":96},\"paper_bgcolor\":\"white\",\"plot_bgcolor\":\"white\",\"showlegend\":true,\"title\":{\"font\":{\"size\":12},\"pad\":{\"l\":16,\"t\":22},\"text\":\"\\u003cb\\u003eTest scores: Macro-F1 by training size (original)\\u003c\\u002fb\\u003e\\u003cbr\\u003eThe adversarial-only arm is 12.5 macro-F1 points above the random arm at training\\u003cbr\\u003esize 50.\",\"x\":0,\"xanchor\":\"left\",\"y\":1,\"yanchor\":\"top\"},\"xaxis\":{\"anchor\":\"y\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"range\":[38.8,61.2],\"showgrid\":false,\"showline\":true,\"ticks\":\"outside\",\"ticktext\":[\"40\",\"50\",\"60\"],\"tickvals\":[40.0,50.0,60.0],\"title\":{\"standoff\":6,\"text\":\"Training size\"},\"type\":\"linear\",\"zeroline\":false},\"yaxis\":{\"anchor\":\"x\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"showline\":true,\"ticks\":\"outside\",\"title\":{\"standoff\":6,\"text\":\"Macro-F1 (%)\"},\"zeroline\":false},\"template\":{\"data\":{\"scatter\":[{\"type\":\"scatter\"}]}}}}"');
INSERT INTO "study_system_attributes" VALUES(16,1,'dashboard:plot_data:figure-004:2','"ite\",\"plot_bgcolor\":\"white\",\"showlegend\":true,\"title\":{\"font\":{\"size\":12},\"pad\":{\"l\":16,\"t\":22},\"text\":\"\\u003cb\\u003eTest scores: Macro-F1 by training size (edited)\\u003c\\u002fb\\u003e\\u003cbr\\u003eThe adversarial-only arm does not clearly differ from the random arm in macro-F1.\",\"x\":0,\"xanchor\":\"left\",\"y\":1,\"yanchor\":\"top\"},\"xaxis\":{\"anchor\":\"y\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"range\":[38.8,61.2],\"showgrid\":false,\"showline\":true,\"ticks\":\"outside\",\"ticktext\":[\"40\",\"50\",\"60\"],\"tickvals\":[40.0,50.0,60.0],\"title\":{\"standoff\":6,\"text\":\"Training size\"},\"type\":\"linear\",\"zeroline\":false},\"yaxis\":{\"anchor\":\"x\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"showline\":true,\"ticks\":\"outside\",\"title\":{\"standoff\":6,\"text\":\"Macro-F1 (%)\"},\"zeroline\":false},\"template\":{\"data\":{\"scatter\":[{\"type\":\"scatter\"}]}}}}"');
CREATE TABLE study_user_attributes (
	study_user_attribute_id INTEGER NOT NULL, 
	study_id INTEGER, 
	"key" VARCHAR(512), 
	value_json TEXT, 
	PRIMARY KEY (study_user_attribute_id), 
	UNIQUE (study_id, "key"), 
	FOREIGN KEY(study_id) REFERENCES studies (study_id)
);
INSERT INTO "study_user_attributes" VALUES(1,1,'format_version','1');
INSERT INTO "study_user_attributes" VALUES(2,1,'design','{"points": [{"curve": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "experiment": "affable"}, "axis": "affable_share", "cell": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "experiment": "affable"}, "axis": "affable_share", "cell": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.2, "seed": 0}}, {"curve": {"experiment": "growth", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 0}}, {"curve": {"experiment": "growth", "arm": "adversarial-only", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 0}}, {"curve": {"experiment": "growth", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 50, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 0}}, {"curve": {"experiment": "growth", "arm": "adversarial-only", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 50, "sampling": "adversarial-only", "adversarial_share": 0.2, "affable_share": 0.0, "seed": 0}}, {"curve": {"experiment": "growth", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 60, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 0}}, {"curve": {"experiment": "growth", "arm": "adversarial-only", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 60, "sampling": "adversarial-only", "adversarial_share": 0.333333333, "affable_share": 0.0, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "experiment": "affable"}, "axis": "affable_share", "cell": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "experiment": "affable"}, "axis": "affable_share", "cell": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.2, "seed": 1}}, {"curve": {"experiment": "growth", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 1}}, {"curve": {"experiment": "growth", "arm": "adversarial-only", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 1}}, {"curve": {"experiment": "growth", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 50, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 1}}, {"curve": {"experiment": "growth", "arm": "adversarial-only", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 50, "sampling": "adversarial-only", "adversarial_share": 0.2, "affable_share": 0.0, "seed": 1}}, {"curve": {"experiment": "growth", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 60, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 1}}, {"curve": {"experiment": "growth", "arm": "adversarial-only", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 60, "sampling": "adversarial-only", "adversarial_share": 0.333333333, "affable_share": 0.0, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "experiment": "affable"}, "axis": "affable_share", "cell": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 2}}, {"curve": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "experiment": "affable"}, "axis": "affable_share", "cell": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.2, "seed": 2}}, {"curve": {"experiment": "growth", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 2}}, {"curve": {"experiment": "growth", "arm": "adversarial-only", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 2}}, {"curve": {"experiment": "growth", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 50, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 2}}, {"curve": {"experiment": "growth", "arm": "adversarial-only", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 50, "sampling": "adversarial-only", "adversarial_share": 0.2, "affable_share": 0.0, "seed": 2}}, {"curve": {"experiment": "growth", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 60, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 2}}, {"curve": {"experiment": "growth", "arm": "adversarial-only", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 60, "sampling": "adversarial-only", "adversarial_share": 0.333333333, "affable_share": 0.0, "seed": 2}}], "description": {"axes": ["train_size", "adversarial_share", "affable_share", "model", "sampling", "relabelled"], "metrics": ["macro_f1", "accuracy", "macro_precision", "macro_recall"], "objective": "macro_f1", "test_sets": ["original", "edited"], "facts": ["measured_adversarial_share", "measured_affable_share", "class_counts", "class_mix_shift"], "baseline_arm": "random", "notes": ["Of 229 edits, training can use 167: 120 h-adversarials and 47 h-affables, of 86 of the 114 originals. Of the others, 39 follow their source out of training, to the test side; 23 follow their source out of training, to validation.", "The test set original has only 31 rows in 4 classes, 4 in the smallest. However many seeds are run, a change under about 29 points is lost in the luck of those rows. Finding one of 5 points takes about 370 rows at this class mix.", "The test set edited has only 39 rows in 4 classes, 6 in the smallest. However many seeds are run, a change under about 22 points is lost in the luck of those rows. Finding one of 5 points takes about 340 rows at this class mix.", "Too small to judge in the test set original, with under 20 rows, are 4 of the 4 classes: ''hot'' (4), ''warm'' (7), ''mild'' (8), ''cold'' (12).", "Too small to judge in the test set edited, with under 20 rows, are 4 of the 4 classes: ''warm'' (6), ''cold'' (10), ''mild'' (10), ''hot'' (13)."], "caveat": "", "published": [], "classes": ["cold", "hot", "mild", "warm"], "fixed_rows": false, "deterministic": false, "record": {"space": {"seeds": [0, 1, 2], "analysis": {"peak_share": 0.8, "tolerated_loss": 0.02}, "resources": {"cpus": 1, "gpus": null, "ranks": 1}, "checkpoint_seconds": 600.0, "keep_models": false, "cache_gb": 8.0, "retries": 3, "task": {"kind": "table", "corpus": null, "train": "many-classes.csv", "validation": null, "test": {}, "positive": null, "text": [], "label": null, "pair_id": "family", "original": "is_original", "variants": [], "generator": null, "validation_share": 0.1, "test_share": 0.2, "encoding": null, "no_header": false, "no_label": []}, "learner": {"kind": "maxent", "ngrams": 2, "words": "tokens", "prior_variance": 1.0, "shared_words": false}, "near": {"epsilon": 0.25, "words": "tokens", "keep_case": false}, "objective": "macro_f1", "models": {}, "baseline": {"train_size": 40, "positive_share": null, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "adversarial_share": 0.0, "affable_share": 0.0}, "mode": "grid", "max_trials": null, "edge_width": 0.4, "experiments": {"affable": {"adversarial_rate": null, "affable_positive_rate": null, "affable_negative_rate": null, "adversarial_share": null, "affable_share": [0.0, 0.2], "relabelled": null, "train_size": null, "model": null, "arms": null, "arm_rate": 0.1}, "growth": {"adversarial_rate": null, "affable_positive_rate": null, "affable_negative_rate": null, "adversarial_share": null, "affable_share": null, "relabelled": null, "train_size": [40, 50, 60], "model": null, "arms": ["random", "adversarial-only"], "arm_rate": 0.1}}, "search": null, "published": []}, "versions": {"nearpair": "0.1.0", "torch": "2.13.0+cpu", "transformers": "5.27.1", "accelerate": "1.16.0", "ray": "2.61.0", "optuna": "5.1.0", "scikit-learn": "1.9.1", "numpy": "2.4.6", "rapidfuzz": "4.0.1"}, "fingerprints": {"study": "a0b99dcf294827c5dfd05a495a889e988e7f7c991c071412873c8486fb70190a", "pool": "0e861b24671f3bea962d31977e98a8f2aabaf674cd8b36dfd4f7b62586f900bc", "validation": "e1fef2ddf35422d8ea2572a522d3be5bc0908d9a78434c96022338ba6664df16", "tests": {"original": "633fd41fcb9de173aea086728ec0aebaa21fe1206b6064b8597eefb5eb8d3ebe", "edited": "019828928e8db19b2d6ad42b45149c6ef57c2826e58da3829f6ed7a00b7e7f20"}, "models": {"maxent": "a0460997f11f2c920598c96666d89e94201ee57cf216e06bc5f4c45030d6a78c"}}, "datasets": [{"name": "training", "rows": 40, "classes": 4, "largest_class_share": 0.375}, {"name": "training", "rows": 50, "classes": 4, "largest_class_share": 0.38}, {"name": "training", "rows": 60, "classes": 4, "largest_class_share": 0.38333333333333336}, {"name": "validation", "rows": 15, "classes": 4, "largest_class_share": 0.4}, {"name": "original", "rows": 31, "classes": 4, "largest_class_share": 0.3870967741935484}, {"name": "edited", "rows": 39, "classes": 4, "largest_class_share": 0.3333333333333333}], "command": "study launch many-classes.yaml", "launch": {"name": "many-classes", "working": "/elsewhere", "folder": "/elsewhere", "data": null, "experiments": ["affable", "growth"]}}, "names": ["many-classes-a0b99dcf29"], "checkpoints": []}}');
INSERT INTO "study_user_attributes" VALUES(3,1,'finding','["Of 2 curves, a higher h-affable share has no clear effect on macro-F1 on 2. On 2 the test set is too small to tell. Original: The adversarial-only arm is 12.5 macro-F1 points above the random arm at training size 50.", [18, 18, 0]]');
CREATE TABLE trial_heartbeats (
	trial_heartbeat_id INTEGER NOT NULL, 
	trial_id INTEGER NOT NULL, 
	heartbeat DATETIME NOT NULL, 
	PRIMARY KEY (trial_heartbeat_id), 
	UNIQUE (trial_id), 
	FOREIGN KEY(trial_id) REFERENCES trials (trial_id)
);
CREATE TABLE trial_intermediate_values (
	trial_intermediate_value_id INTEGER NOT NULL, 
	trial_id INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	intermediate_value FLOAT, 
	intermediate_value_type VARCHAR(7) NOT NULL, 
	PRIMARY KEY (trial_intermediate_value_id), 
	UNIQUE (trial_id, step), 
	FOREIGN KEY(trial_id) REFERENCES trials (trial_id)
);
INSERT INTO "trial_intermediate_values" VALUES(1,1,1,2.04861111111111104943e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(2,2,1,2.4038461538461539102e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(3,3,1,5.9316239316239316448e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(4,4,1,7.48484848484848530603e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(5,5,1,6.84848484848484817533e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(6,6,1,8.48484848484848397376e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(7,7,1,5.57051282051282070639e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(8,8,1,5.45634920634920694837e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(9,9,1,6.41666666666666607454e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(10,10,1,6.84848484848484817533e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(11,11,1,5.9316239316239316448e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(12,12,1,8.48484848484848397376e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(13,13,1,0.375,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(14,14,1,2.4350649350649350433e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(15,15,1,4.18253968253968266832e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(16,16,1,0.525,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(17,17,1,4.65384615384615396571e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(18,18,1,7.48484848484848530603e-01,'FINITE');
CREATE TABLE trial_params (
	param_id INTEGER NOT NULL, 
	trial_id INTEGER, 
	param_name VARCHAR(512), 
	param_value FLOAT, 
	distribution_json TEXT, 
	PRIMARY KEY (param_id), 
	UNIQUE (trial_id, param_name), 
	FOREIGN KEY(trial_id) REFERENCES trials (trial_id)
);
INSERT INTO "trial_params" VALUES(1,1,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(2,1,'adversarial_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(3,1,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(4,1,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(5,2,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(6,2,'adversarial_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(7,2,'affable_share',0.2,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(8,2,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(9,3,'train_size',50.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(10,3,'adversarial_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(11,3,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(12,3,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(13,4,'train_size',50.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(14,4,'adversarial_share',0.2,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(15,4,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(16,4,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(17,5,'train_size',60.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(18,5,'adversarial_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(19,5,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(20,5,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(21,6,'train_size',60.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(22,6,'adversarial_share',0.333333333,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(23,6,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(24,6,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(25,7,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(26,7,'adversarial_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(27,7,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(28,7,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(29,8,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(30,8,'adversarial_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(31,8,'affable_share',0.2,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(32,8,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(33,9,'train_size',50.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(34,9,'adversarial_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(35,9,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(36,9,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(37,10,'train_size',50.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(38,10,'adversarial_share',0.2,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(39,10,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(40,10,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(41,11,'train_size',60.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(42,11,'adversarial_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(43,11,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(44,11,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(45,12,'train_size',60.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(46,12,'adversarial_share',0.333333333,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(47,12,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(48,12,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(49,13,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(50,13,'adversarial_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(51,13,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(52,13,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(53,14,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(54,14,'adversarial_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(55,14,'affable_share',0.2,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(56,14,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(57,15,'train_size',50.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(58,15,'adversarial_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(59,15,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(60,15,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(61,16,'train_size',50.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(62,16,'adversarial_share',0.2,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(63,16,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(64,16,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(65,17,'train_size',60.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(66,17,'adversarial_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(67,17,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(68,17,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(69,18,'train_size',60.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 60}}');
INSERT INTO "trial_params" VALUES(70,18,'adversarial_share',0.333333333,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(71,18,'affable_share',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(72,18,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
CREATE TABLE trial_system_attributes (
	trial_system_attribute_id INTEGER NOT NULL, 
	trial_id INTEGER, 
	"key" VARCHAR(512), 
	value_json TEXT, 
	PRIMARY KEY (trial_system_attribute_id), 
	UNIQUE (trial_id, "key"), 
	FOREIGN KEY(trial_id) REFERENCES trials (trial_id)
);
INSERT INTO "trial_system_attributes" VALUES(1,1,'artifacts:many-classes-a0b99dcf29-e46cf50ad6a2fedccc31.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-e46cf50ad6a2fedccc31.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(2,2,'artifacts:many-classes-a0b99dcf29-5d8d2fbd6ecf912ee381.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-5d8d2fbd6ecf912ee381.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(3,3,'artifacts:many-classes-a0b99dcf29-1f68e466671ad39cc6e7.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-1f68e466671ad39cc6e7.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(4,4,'artifacts:many-classes-a0b99dcf29-513e7a6f1f88f05aceb7.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-513e7a6f1f88f05aceb7.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(5,5,'artifacts:many-classes-a0b99dcf29-e125d132e99fcc6670d7.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-e125d132e99fcc6670d7.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(6,6,'artifacts:many-classes-a0b99dcf29-0d18926b6f4bb63274b6.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-0d18926b6f4bb63274b6.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(7,7,'artifacts:many-classes-a0b99dcf29-ef3d29a371469cf4fa6c.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-ef3d29a371469cf4fa6c.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(8,8,'artifacts:many-classes-a0b99dcf29-aa1f10404443dab418c2.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-aa1f10404443dab418c2.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(9,9,'artifacts:many-classes-a0b99dcf29-fa0cac245db90ff89d8d.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-fa0cac245db90ff89d8d.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(10,10,'artifacts:many-classes-a0b99dcf29-7b6fc97cd67405cec1d1.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-7b6fc97cd67405cec1d1.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(11,11,'artifacts:many-classes-a0b99dcf29-c1cb4dfea9d823290dfa.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-c1cb4dfea9d823290dfa.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(12,12,'artifacts:many-classes-a0b99dcf29-994e7108fefd56450e34.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-994e7108fefd56450e34.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(13,13,'artifacts:many-classes-a0b99dcf29-33f8ca79b56fdea0d4a8.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-33f8ca79b56fdea0d4a8.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(14,14,'artifacts:many-classes-a0b99dcf29-305c5dd5ab5f304c27cd.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-305c5dd5ab5f304c27cd.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(15,15,'artifacts:many-classes-a0b99dcf29-94088c509a4eae8c4869.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-94088c509a4eae8c4869.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(16,16,'artifacts:many-classes-a0b99dcf29-4779848b128bcb3d8d0d.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-4779848b128bcb3d8d0d.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(17,17,'artifacts:many-classes-a0b99dcf29-344f01a307c68ef2b90f.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-344f01a307c68ef2b90f.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(18,18,'artifacts:many-classes-a0b99dcf29-114c704948737e66bc5d.parquet','"{\"artifact_id\": \"many-classes-a0b99dcf29-114c704948737e66bc5d.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
CREATE TABLE trial_user_attributes (
	trial_user_attribute_id INTEGER NOT NULL, 
	trial_id INTEGER, 
	"key" VARCHAR(512), 
	value_json TEXT, 
	PRIMARY KEY (trial_user_attribute_id), 
	UNIQUE (trial_id, "key"), 
	FOREIGN KEY(trial_id) REFERENCES trials (trial_id)
);
INSERT INTO "trial_user_attributes" VALUES(1,1,'cell','{"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(2,1,'measured_adversarial_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(3,1,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(4,1,'class_counts','"{\"cold\": 15, \"hot\": 6, \"mild\": 11, \"warm\": 8}"');
INSERT INTO "trial_user_attributes" VALUES(5,1,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(6,1,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(7,1,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(8,1,'seconds','1.162');
INSERT INTO "trial_user_attributes" VALUES(9,1,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(10,1,'original/macro_f1','0.6708333333333333');
INSERT INTO "trial_user_attributes" VALUES(11,1,'original/accuracy','0.7419354838709677');
INSERT INTO "trial_user_attributes" VALUES(12,1,'original/macro_precision','0.9');
INSERT INTO "trial_user_attributes" VALUES(13,1,'original/macro_recall','0.6383928571428571');
INSERT INTO "trial_user_attributes" VALUES(14,1,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(15,1,'edited/macro_f1','0.5287338969404187');
INSERT INTO "trial_user_attributes" VALUES(16,1,'edited/accuracy','0.5384615384615384');
INSERT INTO "trial_user_attributes" VALUES(17,1,'edited/macro_precision','0.6408371040723982');
INSERT INTO "trial_user_attributes" VALUES(18,1,'edited/macro_recall','0.5576923076923077');
INSERT INTO "trial_user_attributes" VALUES(19,1,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(20,2,'cell','{"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.2, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(21,2,'measured_adversarial_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(22,2,'measured_affable_share','0.2');
INSERT INTO "trial_user_attributes" VALUES(23,2,'class_counts','"{\"cold\": 15, \"hot\": 6, \"mild\": 11, \"warm\": 8}"');
INSERT INTO "trial_user_attributes" VALUES(24,2,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(25,2,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(26,2,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(27,2,'seconds','0.037');
INSERT INTO "trial_user_attributes" VALUES(28,2,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(29,2,'original/macro_f1','0.8696581196581197');
INSERT INTO "trial_user_attributes" VALUES(30,2,'original/accuracy','0.9032258064516129');
INSERT INTO "trial_user_attributes" VALUES(31,2,'original/macro_precision','0.95');
INSERT INTO "trial_user_attributes" VALUES(32,2,'original/macro_recall','0.8392857142857143');
INSERT INTO "trial_user_attributes" VALUES(33,2,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(34,2,'edited/macro_f1','0.7086193745232647');
INSERT INTO "trial_user_attributes" VALUES(35,2,'edited/accuracy','0.6923076923076923');
INSERT INTO "trial_user_attributes" VALUES(36,2,'edited/macro_precision','0.7577838827838829');
INSERT INTO "trial_user_attributes" VALUES(37,2,'edited/macro_recall','0.7237179487179487');
INSERT INTO "trial_user_attributes" VALUES(38,2,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(39,3,'cell','{"model": "maxent", "train_size": 50, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(40,3,'measured_adversarial_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(41,3,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(42,3,'class_counts','"{\"cold\": 19, \"hot\": 7, \"mild\": 13, \"warm\": 11}"');
INSERT INTO "trial_user_attributes" VALUES(43,3,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(44,3,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(45,3,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(46,3,'seconds','0.034');
INSERT INTO "trial_user_attributes" VALUES(47,3,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(48,3,'original/macro_f1','0.7196969696969696');
INSERT INTO "trial_user_attributes" VALUES(49,3,'original/accuracy','0.7419354838709677');
INSERT INTO "trial_user_attributes" VALUES(50,3,'original/macro_precision','0.8402777777777778');
INSERT INTO "trial_user_attributes" VALUES(51,3,'original/macro_recall','0.6800595238095237');
INSERT INTO "trial_user_attributes" VALUES(52,3,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(53,3,'edited/macro_f1','0.6985930735930737');
INSERT INTO "trial_user_attributes" VALUES(54,3,'edited/accuracy','0.6923076923076923');
INSERT INTO "trial_user_attributes" VALUES(55,3,'edited/macro_precision','0.7178030303030303');
INSERT INTO "trial_user_attributes" VALUES(56,3,'edited/macro_recall','0.7346153846153846');
INSERT INTO "trial_user_attributes" VALUES(57,3,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(58,4,'cell','{"model": "maxent", "train_size": 50, "sampling": "adversarial-only", "adversarial_share": 0.2, "affable_share": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(59,4,'measured_adversarial_share','0.2');
INSERT INTO "trial_user_attributes" VALUES(60,4,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(61,4,'class_counts','"{\"cold\": 19, \"hot\": 7, \"mild\": 13, \"warm\": 11}"');
INSERT INTO "trial_user_attributes" VALUES(62,4,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(63,4,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(64,4,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(65,4,'seconds','0.033');
INSERT INTO "trial_user_attributes" VALUES(66,4,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(67,4,'original/macro_f1','0.8722222222222222');
INSERT INTO "trial_user_attributes" VALUES(68,4,'original/accuracy','0.9032258064516129');
INSERT INTO "trial_user_attributes" VALUES(69,4,'original/macro_precision','0.95');
INSERT INTO "trial_user_attributes" VALUES(70,4,'original/macro_recall','0.84375');
INSERT INTO "trial_user_attributes" VALUES(71,4,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(72,4,'edited/macro_f1','0.6437340153452686');
INSERT INTO "trial_user_attributes" VALUES(73,4,'edited/accuracy','0.6410256410256411');
INSERT INTO "trial_user_attributes" VALUES(74,4,'edited/macro_precision','0.7051282051282051');
INSERT INTO "trial_user_attributes" VALUES(75,4,'edited/macro_recall','0.7019230769230769');
INSERT INTO "trial_user_attributes" VALUES(76,4,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(77,5,'cell','{"model": "maxent", "train_size": 60, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(78,5,'measured_adversarial_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(79,5,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(80,5,'class_counts','"{\"cold\": 23, \"hot\": 8, \"mild\": 16, \"warm\": 13}"');
INSERT INTO "trial_user_attributes" VALUES(81,5,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(82,5,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(83,5,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(84,5,'seconds','0.038');
INSERT INTO "trial_user_attributes" VALUES(85,5,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(86,5,'original/macro_f1','0.7152961980548187');
INSERT INTO "trial_user_attributes" VALUES(87,5,'original/accuracy','0.7741935483870968');
INSERT INTO "trial_user_attributes" VALUES(88,5,'original/macro_precision','0.8700980392156863');
INSERT INTO "trial_user_attributes" VALUES(89,5,'original/macro_recall','0.6889880952380952');
INSERT INTO "trial_user_attributes" VALUES(90,5,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(91,5,'edited/macro_f1','0.5888845170175093');
INSERT INTO "trial_user_attributes" VALUES(92,5,'edited/accuracy','0.5897435897435898');
INSERT INTO "trial_user_attributes" VALUES(93,5,'edited/macro_precision','0.6684981684981686');
INSERT INTO "trial_user_attributes" VALUES(94,5,'edited/macro_recall','0.6185897435897436');
INSERT INTO "trial_user_attributes" VALUES(95,5,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(96,6,'cell','{"model": "maxent", "train_size": 60, "sampling": "adversarial-only", "adversarial_share": 0.333333333, "affable_share": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(97,6,'measured_adversarial_share','0.3333333333333333');
INSERT INTO "trial_user_attributes" VALUES(98,6,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(99,6,'class_counts','"{\"cold\": 23, \"hot\": 8, \"mild\": 16, \"warm\": 13}"');
INSERT INTO "trial_user_attributes" VALUES(100,6,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(101,6,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(102,6,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(103,6,'seconds','0.036');
INSERT INTO "trial_user_attributes" VALUES(104,6,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(105,6,'original/macro_f1','0.9267857142857143');
INSERT INTO "trial_user_attributes" VALUES(106,6,'original/accuracy','0.9354838709677419');
INSERT INTO "trial_user_attributes" VALUES(107,6,'original/macro_precision','0.9479166666666666');
INSERT INTO "trial_user_attributes" VALUES(108,6,'original/macro_recall','0.9166666666666666');
INSERT INTO "trial_user_attributes" VALUES(109,6,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(110,6,'edited/macro_f1','0.6699165568730787');
INSERT INTO "trial_user_attributes" VALUES(111,6,'edited/accuracy','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(112,6,'edited/macro_precision','0.7131410256410257');
INSERT INTO "trial_user_attributes" VALUES(113,6,'edited/macro_recall','0.7211538461538461');
INSERT INTO "trial_user_attributes" VALUES(114,6,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(115,7,'cell','{"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(116,7,'measured_adversarial_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(117,7,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(118,7,'class_counts','"{\"cold\": 15, \"hot\": 6, \"mild\": 11, \"warm\": 8}"');
INSERT INTO "trial_user_attributes" VALUES(119,7,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(120,7,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(121,7,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(122,7,'seconds','0.039');
INSERT INTO "trial_user_attributes" VALUES(123,7,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(124,7,'original/macro_f1','0.6262626262626263');
INSERT INTO "trial_user_attributes" VALUES(125,7,'original/accuracy','0.7096774193548387');
INSERT INTO "trial_user_attributes" VALUES(126,7,'original/macro_precision','0.8928571428571428');
INSERT INTO "trial_user_attributes" VALUES(127,7,'original/macro_recall','0.6026785714285714');
INSERT INTO "trial_user_attributes" VALUES(128,7,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(129,7,'edited/macro_f1','0.532908667419537');
INSERT INTO "trial_user_attributes" VALUES(130,7,'edited/accuracy','0.5384615384615384');
INSERT INTO "trial_user_attributes" VALUES(131,7,'edited/macro_precision','0.6564102564102564');
INSERT INTO "trial_user_attributes" VALUES(132,7,'edited/macro_recall','0.5576923076923077');
INSERT INTO "trial_user_attributes" VALUES(133,7,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(134,8,'cell','{"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.2, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(135,8,'measured_adversarial_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(136,8,'measured_affable_share','0.2');
INSERT INTO "trial_user_attributes" VALUES(137,8,'class_counts','"{\"cold\": 15, \"hot\": 6, \"mild\": 11, \"warm\": 8}"');
INSERT INTO "trial_user_attributes" VALUES(138,8,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(139,8,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(140,8,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(141,8,'seconds','0.035');
INSERT INTO "trial_user_attributes" VALUES(142,8,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(143,8,'original/macro_f1','0.684732664995823');
INSERT INTO "trial_user_attributes" VALUES(144,8,'original/accuracy','0.7419354838709677');
INSERT INTO "trial_user_attributes" VALUES(145,8,'original/macro_precision','0.8536931818181819');
INSERT INTO "trial_user_attributes" VALUES(146,8,'original/macro_recall','0.675595238095238');
INSERT INTO "trial_user_attributes" VALUES(147,8,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(148,8,'edited/macro_f1','0.5014423076923077');
INSERT INTO "trial_user_attributes" VALUES(149,8,'edited/accuracy','0.5384615384615384');
INSERT INTO "trial_user_attributes" VALUES(150,8,'edited/macro_precision','0.625');
INSERT INTO "trial_user_attributes" VALUES(151,8,'edited/macro_recall','0.541025641025641');
INSERT INTO "trial_user_attributes" VALUES(152,8,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(153,9,'cell','{"model": "maxent", "train_size": 50, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(154,9,'measured_adversarial_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(155,9,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(156,9,'class_counts','"{\"cold\": 19, \"hot\": 7, \"mild\": 13, \"warm\": 11}"');
INSERT INTO "trial_user_attributes" VALUES(157,9,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(158,9,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(159,9,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(160,9,'seconds','0.032');
INSERT INTO "trial_user_attributes" VALUES(161,9,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(162,9,'original/macro_f1','0.6935483870967742');
INSERT INTO "trial_user_attributes" VALUES(163,9,'original/accuracy','0.7741935483870968');
INSERT INTO "trial_user_attributes" VALUES(164,9,'original/macro_precision','0.9078947368421053');
INSERT INTO "trial_user_attributes" VALUES(165,9,'original/macro_recall','0.6696428571428571');
INSERT INTO "trial_user_attributes" VALUES(166,9,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(167,9,'edited/macro_f1','0.6182954545454546');
INSERT INTO "trial_user_attributes" VALUES(168,9,'edited/accuracy','0.6153846153846154');
INSERT INTO "trial_user_attributes" VALUES(169,9,'edited/macro_precision','0.7041666666666666');
INSERT INTO "trial_user_attributes" VALUES(170,9,'edited/macro_recall','0.6826923076923077');
INSERT INTO "trial_user_attributes" VALUES(171,9,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(172,10,'cell','{"model": "maxent", "train_size": 50, "sampling": "adversarial-only", "adversarial_share": 0.2, "affable_share": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(173,10,'measured_adversarial_share','0.2');
INSERT INTO "trial_user_attributes" VALUES(174,10,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(175,10,'class_counts','"{\"cold\": 19, \"hot\": 7, \"mild\": 13, \"warm\": 11}"');
INSERT INTO "trial_user_attributes" VALUES(176,10,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(177,10,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(178,10,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(179,10,'seconds','0.034');
INSERT INTO "trial_user_attributes" VALUES(180,10,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(181,10,'original/macro_f1','0.8222222222222222');
INSERT INTO "trial_user_attributes" VALUES(182,10,'original/accuracy','0.9032258064516129');
INSERT INTO "trial_user_attributes" VALUES(183,10,'original/macro_precision','0.95');
INSERT INTO "trial_user_attributes" VALUES(184,10,'original/macro_recall','0.8125');
INSERT INTO "trial_user_attributes" VALUES(185,10,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(186,10,'edited/macro_f1','0.6971804511278196');
INSERT INTO "trial_user_attributes" VALUES(187,10,'edited/accuracy','0.6923076923076923');
INSERT INTO "trial_user_attributes" VALUES(188,10,'edited/macro_precision','0.7291666666666666');
INSERT INTO "trial_user_attributes" VALUES(189,10,'edited/macro_recall','0.7403846153846154');
INSERT INTO "trial_user_attributes" VALUES(190,10,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(191,11,'cell','{"model": "maxent", "train_size": 60, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(192,11,'measured_adversarial_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(193,11,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(194,11,'class_counts','"{\"cold\": 23, \"hot\": 8, \"mild\": 16, \"warm\": 13}"');
INSERT INTO "trial_user_attributes" VALUES(195,11,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(196,11,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(197,11,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(198,11,'seconds','0.039');
INSERT INTO "trial_user_attributes" VALUES(199,11,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(200,11,'original/macro_f1','0.7416666666666668');
INSERT INTO "trial_user_attributes" VALUES(201,11,'original/accuracy','0.8064516129032258');
INSERT INTO "trial_user_attributes" VALUES(202,11,'original/macro_precision','0.9166666666666666');
INSERT INTO "trial_user_attributes" VALUES(203,11,'original/macro_recall','0.7098214285714286');
INSERT INTO "trial_user_attributes" VALUES(204,11,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(205,11,'edited/macro_f1','0.6170896452226375');
INSERT INTO "trial_user_attributes" VALUES(206,11,'edited/accuracy','0.6153846153846154');
INSERT INTO "trial_user_attributes" VALUES(207,11,'edited/macro_precision','0.7027243589743589');
INSERT INTO "trial_user_attributes" VALUES(208,11,'edited/macro_recall','0.6435897435897435');
INSERT INTO "trial_user_attributes" VALUES(209,11,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(210,12,'cell','{"model": "maxent", "train_size": 60, "sampling": "adversarial-only", "adversarial_share": 0.333333333, "affable_share": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(211,12,'measured_adversarial_share','0.3333333333333333');
INSERT INTO "trial_user_attributes" VALUES(212,12,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(213,12,'class_counts','"{\"cold\": 23, \"hot\": 8, \"mild\": 16, \"warm\": 13}"');
INSERT INTO "trial_user_attributes" VALUES(214,12,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(215,12,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(216,12,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(217,12,'seconds','0.041');
INSERT INTO "trial_user_attributes" VALUES(218,12,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(219,12,'original/macro_f1','0.8071428571428572');
INSERT INTO "trial_user_attributes" VALUES(220,12,'original/accuracy','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(221,12,'original/macro_precision','0.8232600732600733');
INSERT INTO "trial_user_attributes" VALUES(222,12,'original/macro_recall','0.7976190476190477');
INSERT INTO "trial_user_attributes" VALUES(223,12,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(224,12,'edited/macro_f1','0.767801420547416');
INSERT INTO "trial_user_attributes" VALUES(225,12,'edited/accuracy','0.7692307692307693');
INSERT INTO "trial_user_attributes" VALUES(226,12,'edited/macro_precision','0.7686965811965812');
INSERT INTO "trial_user_attributes" VALUES(227,12,'edited/macro_recall','0.7980769230769231');
INSERT INTO "trial_user_attributes" VALUES(228,12,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(229,13,'cell','{"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(230,13,'measured_adversarial_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(231,13,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(232,13,'class_counts','"{\"cold\": 15, \"hot\": 6, \"mild\": 11, \"warm\": 8}"');
INSERT INTO "trial_user_attributes" VALUES(233,13,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(234,13,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(235,13,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(236,13,'seconds','0.031');
INSERT INTO "trial_user_attributes" VALUES(237,13,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(238,13,'original/macro_f1','0.5238095238095237');
INSERT INTO "trial_user_attributes" VALUES(239,13,'original/accuracy','0.5806451612903226');
INSERT INTO "trial_user_attributes" VALUES(240,13,'original/macro_precision','0.786231884057971');
INSERT INTO "trial_user_attributes" VALUES(241,13,'original/macro_recall','0.488095238095238');
INSERT INTO "trial_user_attributes" VALUES(242,13,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(243,13,'edited/macro_f1','0.4078781512605042');
INSERT INTO "trial_user_attributes" VALUES(244,13,'edited/accuracy','0.4358974358974359');
INSERT INTO "trial_user_attributes" VALUES(245,13,'edited/macro_precision','0.6193181818181819');
INSERT INTO "trial_user_attributes" VALUES(246,13,'edited/macro_recall','0.43012820512820515');
INSERT INTO "trial_user_attributes" VALUES(247,13,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(248,14,'cell','{"model": "maxent", "train_size": 40, "adversarial_share": 0.0, "affable_share": 0.2, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(249,14,'measured_adversarial_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(250,14,'measured_affable_share','0.2');
INSERT INTO "trial_user_attributes" VALUES(251,14,'class_counts','"{\"cold\": 15, \"hot\": 6, \"mild\": 11, \"warm\": 8}"');
INSERT INTO "trial_user_attributes" VALUES(252,14,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(253,14,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(254,14,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(255,14,'seconds','0.032');
INSERT INTO "trial_user_attributes" VALUES(256,14,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(257,14,'original/macro_f1','0.30249480249480254');
INSERT INTO "trial_user_attributes" VALUES(258,14,'original/accuracy','0.4838709677419355');
INSERT INTO "trial_user_attributes" VALUES(259,14,'original/macro_precision','0.31');
INSERT INTO "trial_user_attributes" VALUES(260,14,'original/macro_recall','0.35416666666666663');
INSERT INTO "trial_user_attributes" VALUES(261,14,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(262,14,'edited/macro_f1','0.3886904761904762');
INSERT INTO "trial_user_attributes" VALUES(263,14,'edited/accuracy','0.4358974358974359');
INSERT INTO "trial_user_attributes" VALUES(264,14,'edited/macro_precision','0.6268181818181818');
INSERT INTO "trial_user_attributes" VALUES(265,14,'edited/macro_recall','0.4358974358974359');
INSERT INTO "trial_user_attributes" VALUES(266,14,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(267,15,'cell','{"model": "maxent", "train_size": 50, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(268,15,'measured_adversarial_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(269,15,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(270,15,'class_counts','"{\"cold\": 19, \"hot\": 7, \"mild\": 13, \"warm\": 11}"');
INSERT INTO "trial_user_attributes" VALUES(271,15,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(272,15,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(273,15,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(274,15,'seconds','0.038');
INSERT INTO "trial_user_attributes" VALUES(275,15,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(276,15,'original/macro_f1','0.564795008912656');
INSERT INTO "trial_user_attributes" VALUES(277,15,'original/accuracy','0.6129032258064516');
INSERT INTO "trial_user_attributes" VALUES(278,15,'original/macro_precision','0.8125');
INSERT INTO "trial_user_attributes" VALUES(279,15,'original/macro_recall','0.5238095238095237');
INSERT INTO "trial_user_attributes" VALUES(280,15,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(281,15,'edited/macro_f1','0.4884408602150538');
INSERT INTO "trial_user_attributes" VALUES(282,15,'edited/accuracy','0.48717948717948717');
INSERT INTO "trial_user_attributes" VALUES(283,15,'edited/macro_precision','0.6464285714285714');
INSERT INTO "trial_user_attributes" VALUES(284,15,'edited/macro_recall','0.5134615384615384');
INSERT INTO "trial_user_attributes" VALUES(285,15,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(286,16,'cell','{"model": "maxent", "train_size": 50, "sampling": "adversarial-only", "adversarial_share": 0.2, "affable_share": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(287,16,'measured_adversarial_share','0.2');
INSERT INTO "trial_user_attributes" VALUES(288,16,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(289,16,'class_counts','"{\"cold\": 19, \"hot\": 7, \"mild\": 13, \"warm\": 11}"');
INSERT INTO "trial_user_attributes" VALUES(290,16,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(291,16,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(292,16,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(293,16,'seconds','0.035');
INSERT INTO "trial_user_attributes" VALUES(294,16,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(295,16,'original/macro_f1','0.6583717357910907');
INSERT INTO "trial_user_attributes" VALUES(296,16,'original/accuracy','0.7096774193548387');
INSERT INTO "trial_user_attributes" VALUES(297,16,'original/macro_precision','0.8447368421052632');
INSERT INTO "trial_user_attributes" VALUES(298,16,'original/macro_recall','0.6220238095238095');
INSERT INTO "trial_user_attributes" VALUES(299,16,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(300,16,'edited/macro_f1','0.48011363636363635');
INSERT INTO "trial_user_attributes" VALUES(301,16,'edited/accuracy','0.48717948717948717');
INSERT INTO "trial_user_attributes" VALUES(302,16,'edited/macro_precision','0.6727272727272727');
INSERT INTO "trial_user_attributes" VALUES(303,16,'edited/macro_recall','0.5192307692307693');
INSERT INTO "trial_user_attributes" VALUES(304,16,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(305,17,'cell','{"model": "maxent", "train_size": 60, "adversarial_share": 0.0, "affable_share": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(306,17,'measured_adversarial_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(307,17,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(308,17,'class_counts','"{\"cold\": 23, \"hot\": 8, \"mild\": 16, \"warm\": 13}"');
INSERT INTO "trial_user_attributes" VALUES(309,17,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(310,17,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(311,17,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(312,17,'seconds','0.036');
INSERT INTO "trial_user_attributes" VALUES(313,17,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(314,17,'original/macro_f1','0.6620347394540943');
INSERT INTO "trial_user_attributes" VALUES(315,17,'original/accuracy','0.7096774193548387');
INSERT INTO "trial_user_attributes" VALUES(316,17,'original/macro_precision','0.8530701754385965');
INSERT INTO "trial_user_attributes" VALUES(317,17,'original/macro_recall','0.6264880952380952');
INSERT INTO "trial_user_attributes" VALUES(318,17,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(319,17,'edited/macro_f1','0.5794642857142858');
INSERT INTO "trial_user_attributes" VALUES(320,17,'edited/accuracy','0.5641025641025641');
INSERT INTO "trial_user_attributes" VALUES(321,17,'edited/macro_precision','0.6895833333333333');
INSERT INTO "trial_user_attributes" VALUES(322,17,'edited/macro_recall','0.6160256410256411');
INSERT INTO "trial_user_attributes" VALUES(323,17,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(324,18,'cell','{"model": "maxent", "train_size": 60, "sampling": "adversarial-only", "adversarial_share": 0.333333333, "affable_share": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(325,18,'measured_adversarial_share','0.3333333333333333');
INSERT INTO "trial_user_attributes" VALUES(326,18,'measured_affable_share','0.0');
INSERT INTO "trial_user_attributes" VALUES(327,18,'class_counts','"{\"cold\": 23, \"hot\": 8, \"mild\": 16, \"warm\": 13}"');
INSERT INTO "trial_user_attributes" VALUES(328,18,'class_mix_shift','0.0');
INSERT INTO "trial_user_attributes" VALUES(329,18,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(330,18,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(331,18,'seconds','0.036');
INSERT INTO "trial_user_attributes" VALUES(332,18,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(333,18,'original/macro_f1','0.7703703703703704');
INSERT INTO "trial_user_attributes" VALUES(334,18,'original/accuracy','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(335,18,'original/macro_precision','0.9020833333333333');
INSERT INTO "trial_user_attributes" VALUES(336,18,'original/macro_recall','0.7604166666666666');
INSERT INTO "trial_user_attributes" VALUES(337,18,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(338,18,'edited/macro_f1','0.6244415306915306');
INSERT INTO "trial_user_attributes" VALUES(339,18,'edited/accuracy','0.6153846153846154');
INSERT INTO "trial_user_attributes" VALUES(340,18,'edited/macro_precision','0.725140056022409');
INSERT INTO "trial_user_attributes" VALUES(341,18,'edited/macro_recall','0.666025641025641');
INSERT INTO "trial_user_attributes" VALUES(342,18,'edited/collapsed','false');
CREATE TABLE trial_values (
	trial_value_id INTEGER NOT NULL, 
	trial_id INTEGER NOT NULL, 
	objective INTEGER NOT NULL, 
	value FLOAT, 
	value_type VARCHAR(7) NOT NULL, 
	PRIMARY KEY (trial_value_id), 
	UNIQUE (trial_id, objective), 
	FOREIGN KEY(trial_id) REFERENCES trials (trial_id)
);
INSERT INTO "trial_values" VALUES(1,1,0,2.04861111111111104943e-01,'FINITE');
INSERT INTO "trial_values" VALUES(2,2,0,2.4038461538461539102e-01,'FINITE');
INSERT INTO "trial_values" VALUES(3,3,0,5.9316239316239316448e-01,'FINITE');
INSERT INTO "trial_values" VALUES(4,4,0,7.48484848484848530603e-01,'FINITE');
INSERT INTO "trial_values" VALUES(5,5,0,6.84848484848484817533e-01,'FINITE');
INSERT INTO "trial_values" VALUES(6,6,0,8.48484848484848397376e-01,'FINITE');
INSERT INTO "trial_values" VALUES(7,7,0,5.57051282051282070639e-01,'FINITE');
INSERT INTO "trial_values" VALUES(8,8,0,5.45634920634920694837e-01,'FINITE');
INSERT INTO "trial_values" VALUES(9,9,0,6.41666666666666607454e-01,'FINITE');
INSERT INTO "trial_values" VALUES(10,10,0,6.84848484848484817533e-01,'FINITE');
INSERT INTO "trial_values" VALUES(11,11,0,5.9316239316239316448e-01,'FINITE');
INSERT INTO "trial_values" VALUES(12,12,0,8.48484848484848397376e-01,'FINITE');
INSERT INTO "trial_values" VALUES(13,13,0,0.375,'FINITE');
INSERT INTO "trial_values" VALUES(14,14,0,2.4350649350649350433e-01,'FINITE');
INSERT INTO "trial_values" VALUES(15,15,0,4.18253968253968266832e-01,'FINITE');
INSERT INTO "trial_values" VALUES(16,16,0,0.525,'FINITE');
INSERT INTO "trial_values" VALUES(17,17,0,4.65384615384615396571e-01,'FINITE');
INSERT INTO "trial_values" VALUES(18,18,0,7.48484848484848530603e-01,'FINITE');
CREATE TABLE trials (
	trial_id INTEGER NOT NULL, 
	number INTEGER, 
	study_id INTEGER, 
	state VARCHAR(8) NOT NULL, 
	datetime_start DATETIME, 
	datetime_complete DATETIME, 
	PRIMARY KEY (trial_id), 
	FOREIGN KEY(study_id) REFERENCES studies (study_id)
);
INSERT INTO "trials" VALUES(1,0,1,'COMPLETE','2026-12-29 16:34:51.658593','2026-12-29 16:34:55.225390');
INSERT INTO "trials" VALUES(2,1,1,'COMPLETE','2026-12-29 16:34:55.231759','2026-12-29 16:34:55.356870');
INSERT INTO "trials" VALUES(3,2,1,'COMPLETE','2026-12-29 16:34:55.360393','2026-12-29 16:34:55.489335');
INSERT INTO "trials" VALUES(4,3,1,'COMPLETE','2026-12-29 16:34:55.494302','2026-12-29 16:34:55.626979');
INSERT INTO "trials" VALUES(5,4,1,'COMPLETE','2026-12-29 16:34:55.633618','2026-12-29 16:34:55.767793');
INSERT INTO "trials" VALUES(6,5,1,'COMPLETE','2026-12-29 16:34:55.771275','2026-12-29 16:34:55.914853');
INSERT INTO "trials" VALUES(7,6,1,'COMPLETE','2026-12-29 16:34:56.470618','2026-12-29 16:34:56.729957');
INSERT INTO "trials" VALUES(8,7,1,'COMPLETE','2026-12-29 16:34:56.735034','2026-12-29 16:34:56.859079');
INSERT INTO "trials" VALUES(9,8,1,'COMPLETE','2026-12-29 16:34:56.863631','2026-12-29 16:34:56.983639');
INSERT INTO "trials" VALUES(10,9,1,'COMPLETE','2026-12-29 16:34:56.988369','2026-12-29 16:34:57.116725');
INSERT INTO "trials" VALUES(11,10,1,'COMPLETE','2026-12-29 16:34:57.120260','2026-12-29 16:34:57.259567');
INSERT INTO "trials" VALUES(12,11,1,'COMPLETE','2026-12-29 16:34:57.263329','2026-12-29 16:34:57.398304');
INSERT INTO "trials" VALUES(13,12,1,'COMPLETE','2026-12-29 16:34:57.995945','2026-12-29 16:34:58.122781');
INSERT INTO "trials" VALUES(14,13,1,'COMPLETE','2026-12-29 16:34:58.126330','2026-12-29 16:34:58.257233');
INSERT INTO "trials" VALUES(15,14,1,'COMPLETE','2026-12-29 16:34:58.262239','2026-12-29 16:34:58.425828');
INSERT INTO "trials" VALUES(16,15,1,'COMPLETE','2026-12-29 16:34:58.430860','2026-12-29 16:34:58.573221');
INSERT INTO "trials" VALUES(17,16,1,'COMPLETE','2026-12-29 16:34:58.578186','2026-12-29 16:34:58.714934');
INSERT INTO "trials" VALUES(18,17,1,'COMPLETE','2026-12-29 16:34:58.718327','2026-12-29 16:34:58.848984');
CREATE TABLE version_info (
	version_info_id INTEGER NOT NULL, 
	schema_version INTEGER, 
	library_version VARCHAR(256), 
	PRIMARY KEY (version_info_id), 
	CHECK (version_info_id=1)
);
INSERT INTO "version_info" VALUES(1,12,'5.1.0');
CREATE UNIQUE INDEX ix_studies_study_name ON studies (study_name);
CREATE INDEX ix_trials_study_id ON trials (study_id);
COMMIT;
