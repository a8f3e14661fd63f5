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
INSERT INTO "studies" VALUES(1,'two-classes-e5882d079b');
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
INSERT INTO "study_system_attributes" VALUES(1,1,'artifacts:two-classes-e5882d079b-604ea7a7a423c6cd9cfc.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-604ea7a7a423c6cd9cfc.parquet\", \"filename\": \"test-rows.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "study_system_attributes" VALUES(2,1,'study:metric_names','["validation score"]');
INSERT INTO "study_system_attributes" VALUES(3,1,'dashboard:note_ver','4');
INSERT INTO "study_system_attributes" VALUES(4,1,'dashboard:note_str:0','"**Of 2 curves, a higher h-adversarial rate has no clear effect on F1 on 1 and cannot be judged on 1. On 1 the test set is too small to tell.**\n\nCells\\: 15 finished, 0 failed, 0 missing.\n\n> Of 248 edits, training can use 179\\: 84 h-adversarials and 95 h-affables, of 83 of the 112 originals. The 43 that turn a negative into a positive serve only the arm adversarial-only. Of the others, 53 follow their source out of training, to the test side; 16 follow their source out of training, to validation.\n\n> The test set original has only 13 positives among 32 rows. However many seeds are run, a change under about 30 points is lost in the luck of those rows. Finding one of 5 points takes about 390 rows at this share of positives.\n\n> The test set edited has only 24 positives among 53 rows. However many seeds are run, a change under about 16 points is lost in the luck of those rows. Finding one of 5 points takes about 350 rows at this share of positives.\n\n### F1 by h-adversarial rate (original)\n\nNo verdict on h-adversarial rate\\: every run has the same score.\n\n### F1 by h-adversarial rate (edited)\n\nh-adversarial rate has no clear effect on F1. The curve could be flat (p = 0.528). A gain of any size could have been missed, or a loss of up to 22.1 points. More seeds alone would not settle a change of 7.6 points\\: the test set has 24 positives among 53 rows, and should have about 230 rows.\n\n### F1 by re-labelled count (original)\n\nRe-labelled count has no clear effect on F1. The curve could be flat (p = 0.197). A gain of up to 1.2 points could have been missed, or a loss of up to 5.5 points. More seeds alone would not settle a change of 2.2 points\\: the test set has 13 positives among 32 rows, and should have about 900 rows.\n\n### F1 by re-labelled count (edited)\n\nRe-labelled count has no clear effect on F1. The curve could be flat (p = 0.106). A gain of up to 0.2 points could have been missed, or a loss of up to 8.7 points. More seeds alone would not settle a change of 4.3 points\\: the test set has 24 positives among 53 rows, "');
INSERT INTO "study_system_attributes" VALUES(5,1,'dashboard:plot_data:figure-001:0','"{\"data\":[{\"hoverinfo\":\"y\",\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[0.0,0.3,0.6,0.0,0.3,0.6,0.0,0.3,0.6],\"xaxis\":\"x\",\"y\":[83.87,83.87,83.87,83.87,83.87,83.87,83.87,83.87,83.87],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[0.0,0.0,0.0],\"color\":\"rgba(0,114,178,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"Mean at 0, 3 runs\",\"Mean at 0.3, 3 runs\",\"Mean at 0.6, 3 runs\"],\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,1)\",\"size\":8,\"symbol\":\"circle\"},\"mode\":\"markers\",\"name\":\"Mean\",\"showlegend\":true,\"x\":[0.0,0.3,0.6],\"xaxis\":\"x\",\"y\":[83.87,83.87,83.87],\"yaxis\":\"y\",\"type\":\"scatter\"}],\"layout\":{\"annotations\":[{\"align\":\"left\",\"font\":{\"color\":\"#565e68\",\"size\":12},\"showarrow\":false,\"text\":\"Small dots are runs; large marks are means with their standard errors. Lines are\\u003cbr\\u003efitted curves with 95% bands. * p&lt;0.1, ** p&lt;0.05, *** p&lt;0.001 against the lowest\\u003cbr\\u003eh-adversarial rate (paired t test, Holm-corrected).\",\"x\":0,\"xanchor\":\"left\",\"xref\":\"paper\",\"xshift\":-40,\"y\":0,\"yanchor\":\"top\",\"yref\":\"paper\",\"yshift\":-48}],\"font\":{\"color\":\"#222\",\"family\":\"Helvetica, Arial, sans-serif\",\"size\":13},\"height\":450,\"hovermode\":\"closest\",\"legend\":{\"orientation\":\"h\",\"x\":0,\"y\":1.01,\"yanchor\":\"bottom\"},\"margin\":{\"b\":104,\"l\":56,\"r\":14,\"t\":80},\"paper_bgcolor\":\"white\",\"plot_bgcolor\":\"white\",\"showlegend\":true,\"title\":{\"font\":{\"size\":12},\"pad\":{\"l\":16,\"t\":22},\"text\":\"\\u003cb\\u003eTest scores: F1 by h-adversarial rate (original)\\u003c\\u002fb\\u003e\\u003cbr\\u003eNo verdict on h-adversarial rate: every run has the same score.\",\"x\":0,\"xanchor\":\"left\",\"y\":1,\"yanchor\":\"top\"},\"xaxis\":{\"anchor\":\"y\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"range\":[-0.036,0.636],\"showgrid\":false,\"showline\":true,\"ticks\":\"outside\",\"ticktext\":[\"0\",\"0.3\",\"0.6\"],\"tickvals\":[0.0,0.3,0.6],\"title\":{\"standoff\":6,\"text\":\"h-adversarial rate\"},\"type\":\"linear\",\"zeroline\":false},\"yaxis\":{\"anchor\":\"x\",\"domain\":[0.0,1.0],"');
INSERT INTO "study_system_attributes" VALUES(6,1,'dashboard:plot_data:figure-002:0','"{\"data\":[{\"fill\":\"toself\",\"fillcolor\":\"rgba(0,114,178,0.14)\",\"hoverinfo\":\"skip\",\"legendgroup\":\"0\",\"mode\":\"none\",\"showlegend\":false,\"x\":[0.0,0.0375,0.075,0.1125,0.15,0.1875,0.225,0.2625,0.3,0.3375,0.375,0.4125,0.45,0.4875,0.525,0.5625,0.6,0.6,0.5625,0.525,0.4875,0.45,0.4125,0.375,0.3375,0.3,0.2625,0.225,0.1875,0.15,0.1125,0.075,0.0375,0.0],\"xaxis\":\"x\",\"y\":[80.46,80.48,79.36,78.16,77.9,79.38,80.55,81.01,80.92,80.74,80.49,80.29,79.46,79.06,78.78,78.31,76.99,100.0,100.0,100.0,100.0,100.0,100.0,100.0,100.0,100.0,100.0,100.0,100.0,100.0,100.0,100.0,100.0,100.0],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"skip\",\"legendgroup\":\"0\",\"line\":{\"color\":\"rgba(0,114,178,1)\",\"width\":2},\"mode\":\"lines\",\"showlegend\":false,\"x\":[0.0,0.0375,0.075,0.1125,0.15,0.1875,0.225,0.2625,0.3,0.3375,0.375,0.4125,0.45,0.4875,0.525,0.5625,0.6],\"xaxis\":\"x\",\"y\":[92.46,92.5,92.48,92.4,92.26,92.06,91.79,91.51,91.22,90.93,90.64,90.36,90.09,89.8,89.51,89.22,88.91],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"y\",\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[0.0,0.3,0.6,0.0,0.3,0.6,0.0,0.3,0.6],\"xaxis\":\"x\",\"y\":[92.0,92.0,94.12,94.12,94.12,71.43,94.12,93.88,92.0],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[0.71,0.67,7.24],\"color\":\"rgba(0,114,178,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"Mean at 0, 3 runs\",\"Mean at 0.3, 3 runs\",\"Mean at 0.6, 3 runs\"],\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,1)\",\"size\":8,\"symbol\":\"circle\"},\"mode\":\"markers\",\"name\":\"Mean\",\"showlegend\":true,\"x\":[0.0,0.3,0.6],\"xaxis\":\"x\",\"y\":[93.41,93.33,85.85],\"yaxis\":\"y\",\"type\":\"scatter\"}],\"layout\":{\"annotations\":[{\"align\":\"left\",\"font\":{\"color\":\"#565e68\",\"size\":12},\"showarrow\":false,\"text\":\"Small dots are runs; large marks are means with their standard errors. Lines are\\u003cbr\\u003efitted curves with 95% bands. * p&lt;0.1, ** p&lt;0.05, *** p&lt;0.001 against the lowest\\u003cbr\\u003eh-adversarial rate (paired t test, Holm-corrected).\",\"x\":0,\"xanchor\":\"left\""');
INSERT INTO "study_system_attributes" VALUES(7,1,'dashboard:plot_data:figure-003:0','"{\"data\":[{\"hoverinfo\":\"y\",\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[0.0,3.0,0.0,3.0,0.0,3.0],\"xaxis\":\"x\",\"y\":[83.87,81.25,83.87,83.87,83.87,80.0],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[0.0,1.14],\"color\":\"rgba(0,114,178,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"Mean at 0, 3 runs\",\"Mean at 3, 3 runs\"],\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,1)\",\"size\":8,\"symbol\":\"circle\"},\"mode\":\"markers\",\"name\":\"Mean\",\"showlegend\":true,\"x\":[0.0,3.0],\"xaxis\":\"x\",\"y\":[83.87,81.71],\"yaxis\":\"y\",\"type\":\"scatter\"}],\"layout\":{\"annotations\":[{\"align\":\"left\",\"font\":{\"color\":\"#565e68\",\"size\":12},\"showarrow\":false,\"text\":\"Small dots are runs; large marks are means with their standard errors. * p&lt;0.1, **\\u003cbr\\u003ep&lt;0.05, *** p&lt;0.001 against the lowest re-labelled count (paired t test,\\u003cbr\\u003eHolm-corrected).\",\"x\":0,\"xanchor\":\"left\",\"xref\":\"paper\",\"xshift\":-40,\"y\":0,\"yanchor\":\"top\",\"yref\":\"paper\",\"yshift\":-48}],\"font\":{\"color\":\"#222\",\"family\":\"Helvetica, Arial, sans-serif\",\"size\":13},\"height\":450,\"hovermode\":\"closest\",\"legend\":{\"orientation\":\"h\",\"x\":0,\"y\":1.01,\"yanchor\":\"bottom\"},\"margin\":{\"b\":104,\"l\":56,\"r\":14,\"t\":80},\"paper_bgcolor\":\"white\",\"plot_bgcolor\":\"white\",\"showlegend\":true,\"title\":{\"font\":{\"size\":12},\"pad\":{\"l\":16,\"t\":22},\"text\":\"\\u003cb\\u003eTest scores: F1 by re-labelled count (original)\\u003c\\u002fb\\u003e\\u003cbr\\u003eRe-labelled count has no clear effect on F1.\",\"x\":0,\"xanchor\":\"left\",\"y\":1,\"yanchor\":\"top\"},\"xaxis\":{\"anchor\":\"y\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"range\":[-0.18,3.18],\"showgrid\":false,\"showline\":true,\"ticks\":\"outside\",\"ticktext\":[\"0\",\"3\"],\"tickvals\":[0.0,3.0],\"title\":{\"standoff\":6,\"text\":\"Re-labelled count\"},\"type\":\"linear\",\"zeroline\":false},\"yaxis\":{\"anchor\":\"x\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"showline\":true,\"ticks\":\"outside\",\"title\":{\"standoff\":6,\"text\":\"F1 (%)\"},\"zeroline\":false},\"template\":{"');
INSERT INTO "study_system_attributes" VALUES(8,1,'dashboard:plot_data:figure-004:0','"{\"data\":[{\"hoverinfo\":\"y\",\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[0.0,3.0,0.0,3.0,0.0,3.0],\"xaxis\":\"x\",\"y\":[92.0,90.57,94.12,87.5,94.12,89.36],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[0.71,0.89],\"color\":\"rgba(0,114,178,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"Mean at 0, 3 runs\",\"Mean at 3, 3 runs\"],\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,1)\",\"size\":8,\"symbol\":\"circle\"},\"mode\":\"markers\",\"name\":\"Mean\",\"showlegend\":true,\"x\":[0.0,3.0],\"xaxis\":\"x\",\"y\":[93.41,89.14],\"yaxis\":\"y\",\"type\":\"scatter\"}],\"layout\":{\"annotations\":[{\"align\":\"left\",\"font\":{\"color\":\"#565e68\",\"size\":12},\"showarrow\":false,\"text\":\"Small dots are runs; large marks are means with their standard errors. * p&lt;0.1, **\\u003cbr\\u003ep&lt;0.05, *** p&lt;0.001 against the lowest re-labelled count (paired t test,\\u003cbr\\u003eHolm-corrected).\",\"x\":0,\"xanchor\":\"left\",\"xref\":\"paper\",\"xshift\":-40,\"y\":0,\"yanchor\":\"top\",\"yref\":\"paper\",\"yshift\":-48}],\"font\":{\"color\":\"#222\",\"family\":\"Helvetica, Arial, sans-serif\",\"size\":13},\"height\":450,\"hovermode\":\"closest\",\"legend\":{\"orientation\":\"h\",\"x\":0,\"y\":1.01,\"yanchor\":\"bottom\"},\"margin\":{\"b\":104,\"l\":56,\"r\":14,\"t\":80},\"paper_bgcolor\":\"white\",\"plot_bgcolor\":\"white\",\"showlegend\":true,\"title\":{\"font\":{\"size\":12},\"pad\":{\"l\":16,\"t\":22},\"text\":\"\\u003cb\\u003eTest scores: F1 by re-labelled count (edited)\\u003c\\u002fb\\u003e\\u003cbr\\u003eRe-labelled count has no clear effect on F1.\",\"x\":0,\"xanchor\":\"left\",\"y\":1,\"yanchor\":\"top\"},\"xaxis\":{\"anchor\":\"y\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"range\":[-0.18,3.18],\"showgrid\":false,\"showline\":true,\"ticks\":\"outside\",\"ticktext\":[\"0\",\"3\"],\"tickvals\":[0.0,3.0],\"title\":{\"standoff\":6,\"text\":\"Re-labelled count\"},\"type\":\"linear\",\"zeroline\":false},\"yaxis\":{\"anchor\":\"x\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"showline\":true,\"ticks\":\"outside\",\"title\":{\"standoff\":6,\"text\":\"F1 (%)\"},\"zeroline\":false},\"template\":{\"d"');
INSERT INTO "study_system_attributes" VALUES(9,1,'dashboard:plot_data:figure-001:1','"\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"showline\":true,\"ticks\":\"outside\",\"title\":{\"standoff\":6,\"text\":\"F1 (%)\"},\"zeroline\":false},\"template\":{\"data\":{\"scatter\":[{\"type\":\"scatter\"}]}}}}"');
INSERT INTO "study_system_attributes" VALUES(10,1,'dashboard:plot_data:figure-002:1','",\"xref\":\"paper\",\"xshift\":-40,\"y\":0,\"yanchor\":\"top\",\"yref\":\"paper\",\"yshift\":-48}],\"font\":{\"color\":\"#222\",\"family\":\"Helvetica, Arial, sans-serif\",\"size\":13},\"height\":450,\"hovermode\":\"closest\",\"legend\":{\"orientation\":\"h\",\"x\":0,\"y\":1.01,\"yanchor\":\"bottom\"},\"margin\":{\"b\":104,\"l\":56,\"r\":14,\"t\":80},\"paper_bgcolor\":\"white\",\"plot_bgcolor\":\"white\",\"showlegend\":true,\"title\":{\"font\":{\"size\":12},\"pad\":{\"l\":16,\"t\":22},\"text\":\"\\u003cb\\u003eTest scores: F1 by h-adversarial rate (edited)\\u003c\\u002fb\\u003e\\u003cbr\\u003eh-adversarial rate has no clear effect on F1.\",\"x\":0,\"xanchor\":\"left\",\"y\":1,\"yanchor\":\"top\"},\"xaxis\":{\"anchor\":\"y\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"range\":[-0.036,0.636],\"showgrid\":false,\"showline\":true,\"ticks\":\"outside\",\"ticktext\":[\"0\",\"0.3\",\"0.6\"],\"tickvals\":[0.0,0.3,0.6],\"title\":{\"standoff\":6,\"text\":\"h-adversarial rate\"},\"type\":\"linear\",\"zeroline\":false},\"yaxis\":{\"anchor\":\"x\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"showline\":true,\"ticks\":\"outside\",\"title\":{\"standoff\":6,\"text\":\"F1 (%)\"},\"zeroline\":false},\"template\":{\"data\":{\"scatter\":[{\"type\":\"scatter\"}]}}}}"');
INSERT INTO "study_system_attributes" VALUES(11,1,'dashboard:plot_data:figure-003:1','"\"data\":{\"scatter\":[{\"type\":\"scatter\"}]}}}}"');
INSERT INTO "study_system_attributes" VALUES(12,1,'dashboard:plot_data:figure-004:1','"ata\":{\"scatter\":[{\"type\":\"scatter\"}]}}}}"');
INSERT INTO "study_system_attributes" VALUES(13,1,'dashboard:note_str:1','"and should have about 410 rows.\n\n---\n\n[The front page](/studies) has the whole report, and each cell''s state. The curves on the History page show test scores. The objective there is the validation score. Its best value and Hyperparameter Importance are no finding: they take noise for an effect. A trial that was interrupted shows as Fail, and its cell counts as missing."');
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
INSERT INTO "study_user_attributes" VALUES(2,1,'design','{"points": [{"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.6, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "relabelling"}, "axis": "relabelled", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "relabelled": 0, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "relabelling"}, "axis": "relabelled", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "relabelled": 3, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.6, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "relabelling"}, "axis": "relabelled", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "relabelled": 0, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "relabelling"}, "axis": "relabelled", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "relabelled": 3, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.6, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}, {"curve": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "relabelling"}, "axis": "relabelled", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "relabelled": 0, "seed": 2}}, {"curve": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "relabelling"}, "axis": "relabelled", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "relabelled": 3, "seed": 2}}], "description": {"axes": ["train_size", "adversarial_rate", "affable_positive_rate", "affable_negative_rate", "model", "sampling", "relabelled"], "metrics": ["precision", "recall", "f1", "accuracy", "average_precision", "best_threshold_f1"], "objective": "f1", "test_sets": ["original", "edited"], "facts": ["measured_adversarial_rate", "measured_affable_positive_rate", "measured_affable_negative_rate"], "baseline_arm": "random", "notes": ["Of 248 edits, training can use 179: 84 h-adversarials and 95 h-affables, of 83 of the 112 originals. The 43 that turn a negative into a positive serve only the arm adversarial-only. Of the others, 53 follow their source out of training, to the test side; 16 follow their source out of training, to validation.", "The test set original has only 13 positives among 32 rows. However many seeds are run, a change under about 30 points is lost in the luck of those rows. Finding one of 5 points takes about 390 rows at this share of positives.", "The test set edited has only 24 positives among 53 rows. However many seeds are run, a change under about 16 points is lost in the luck of those rows. Finding one of 5 points takes about 350 rows at this share of positives."], "caveat": "", "published": [], "classes": [], "fixed_rows": false, "deterministic": false, "record": {"space": {"seeds": [0, 1, 2], "analysis": {"peak_share": 0.8, "tolerated_loss": 0.02}, "resources": {"cpus": 1, "gpus": null, "ranks": 1}, "checkpoint_seconds": 600.0, "keep_models": false, "cache_gb": 8.0, "retries": 3, "task": {"kind": "table", "corpus": null, "train": "two-classes.csv", "validation": null, "test": {}, "positive": "mild", "text": [], "label": null, "pair_id": "family", "original": "is_original", "variants": [], "generator": null, "validation_share": 0.1, "test_share": 0.2, "encoding": null, "no_header": false, "no_label": []}, "learner": {"kind": "maxent", "ngrams": 2, "words": "tokens", "prior_variance": 1.0, "shared_words": false}, "near": {"epsilon": 0.25, "words": "tokens", "keep_case": false}, "objective": "f1", "models": {}, "baseline": {"train_size": 40, "positive_share": 0.5, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "adversarial_share": 0.0, "affable_share": 0.0}, "mode": "grid", "max_trials": null, "edge_width": 0.4, "experiments": {"adversarial": {"adversarial_rate": [0.0, 0.3, 0.6], "affable_positive_rate": null, "affable_negative_rate": null, "adversarial_share": null, "affable_share": null, "relabelled": null, "train_size": null, "model": null, "arms": null, "arm_rate": 0.1}, "relabelling": {"adversarial_rate": null, "affable_positive_rate": null, "affable_negative_rate": null, "adversarial_share": null, "affable_share": null, "relabelled": [0, 3], "train_size": null, "model": null, "arms": null, "arm_rate": 0.1}}, "search": null, "published": []}, "versions": {"nearpair": "0.1.0", "torch": "2.13.0+cpu", "transformers": "5.27.1", "accelerate": "1.16.0", "ray": "2.61.0", "optuna": "5.1.0", "scikit-learn": "1.9.1", "numpy": "2.4.6", "rapidfuzz": "4.0.1"}, "fingerprints": {"study": "e5882d079bf31c5c45d9ba0618a14b4870b7967a25afdcf609a835eeed7820f1", "pool": "c6aa8fd4382de37e27d0fc661e0f2b2a3d27fe99b876e4b6b9d935cd5f3bc91a", "validation": "9c40cccd729c99551e1a9cd90643a52e948e325ebc246f257d8f3065b7055483", "tests": {"original": "7a6716cf926cf8ff4600a411b52e8213d1c04a87b74383c9ffc98b5110099808", "edited": "d84628dafbdb097d0e3c3d7a7747aa0de3c55ad53f9440de23d835ffd6ad3fd8"}, "models": {"maxent": "a0460997f11f2c920598c96666d89e94201ee57cf216e06bc5f4c45030d6a78c"}}, "datasets": [{"name": "training", "rows": 40, "positive_share": 0.5}, {"name": "validation", "rows": 16, "positive_share": 0.375}, {"name": "original", "rows": 32, "positive_share": 0.40625}, {"name": "edited", "rows": 53, "positive_share": 0.4528301886792453}], "command": "study launch two-classes.yaml", "launch": {"name": "two-classes", "working": "/elsewhere", "folder": "/elsewhere", "data": null, "experiments": ["adversarial", "relabelling"]}}, "names": ["two-classes-e5882d079b"], "checkpoints": []}}');
INSERT INTO "study_user_attributes" VALUES(3,1,'finding','["Of 2 curves, a higher h-adversarial rate has no clear effect on F1 on 1 and cannot be judged on 1. On 1 the test set is too small to tell.", [15, 15, 0]]');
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
INSERT INTO "trial_intermediate_values" VALUES(1,1,1,9.0909090909090906063e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(2,2,1,1.0,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(3,3,1,1.0,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(4,4,1,9.0909090909090906063e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(5,5,1,1.0,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(6,6,1,1.0,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(7,7,1,1.0,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(8,8,1,1.0,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(9,9,1,1.0,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(10,10,1,9.0909090909090906063e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(11,11,1,1.0,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(12,12,1,1.0,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(13,13,1,1.0,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(14,14,1,1.0,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(15,15,1,1.0,'FINITE');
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
INSERT INTO "trial_params" VALUES(1,1,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(2,1,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(3,1,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(4,1,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(5,1,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(6,2,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(7,2,'adversarial_rate',0.3,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(8,2,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(9,2,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(10,2,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(11,3,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(12,3,'adversarial_rate',0.6,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(13,3,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(14,3,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(15,3,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(16,4,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(17,4,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(18,4,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(19,4,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(20,4,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(21,4,'relabelled',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 3}}');
INSERT INTO "trial_params" VALUES(22,5,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(23,5,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(24,5,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(25,5,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(26,5,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(27,5,'relabelled',3.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 3}}');
INSERT INTO "trial_params" VALUES(28,6,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(29,6,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(30,6,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(31,6,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(32,6,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(33,7,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(34,7,'adversarial_rate',0.3,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(35,7,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(36,7,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(37,7,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(38,8,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(39,8,'adversarial_rate',0.6,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(40,8,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(41,8,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(42,8,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(43,9,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(44,9,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(45,9,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(46,9,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(47,9,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(48,9,'relabelled',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 3}}');
INSERT INTO "trial_params" VALUES(49,10,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(50,10,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(51,10,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(52,10,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(53,10,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(54,10,'relabelled',3.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 3}}');
INSERT INTO "trial_params" VALUES(55,11,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(56,11,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(57,11,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(58,11,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(59,11,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(60,12,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(61,12,'adversarial_rate',0.3,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(62,12,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(63,12,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(64,12,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(65,13,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(66,13,'adversarial_rate',0.6,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(67,13,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(68,13,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(69,13,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(70,14,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(71,14,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(72,14,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(73,14,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(74,14,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(75,14,'relabelled',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 3}}');
INSERT INTO "trial_params" VALUES(76,15,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(77,15,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(78,15,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(79,15,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 0.0, "log": false}}');
INSERT INTO "trial_params" VALUES(80,15,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(81,15,'relabelled',3.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 3}}');
CREATE TABLE trial_system_attributes (
	trial_system_attribute_id INTEGER NOT NULL, 
	trial_id INTEGER, 
	"key" VARCHAR(512), 
	value_json TEXT, 
	PRIMARY KEY (trial_system_attribute_id), 
	UNIQUE (trial_id, "key"), 
	FOREIGN KEY(trial_id) REFERENCES trials (trial_id)
);
INSERT INTO "trial_system_attributes" VALUES(1,1,'artifacts:two-classes-e5882d079b-1c24da7a6196e25baa01.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-1c24da7a6196e25baa01.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(2,2,'artifacts:two-classes-e5882d079b-32a4d366a1515d415f06.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-32a4d366a1515d415f06.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(3,3,'artifacts:two-classes-e5882d079b-abbcceb63b6f8b544edb.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-abbcceb63b6f8b544edb.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(4,4,'artifacts:two-classes-e5882d079b-21d5956427671667a488.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-21d5956427671667a488.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(5,5,'artifacts:two-classes-e5882d079b-006adc9a6814938ad575.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-006adc9a6814938ad575.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(6,6,'artifacts:two-classes-e5882d079b-3e2abd4110bbb0c3a1dc.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-3e2abd4110bbb0c3a1dc.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(7,7,'artifacts:two-classes-e5882d079b-f827b101c543270ea607.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-f827b101c543270ea607.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(8,8,'artifacts:two-classes-e5882d079b-d09896ee92e4cb0307ab.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-d09896ee92e4cb0307ab.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(9,9,'artifacts:two-classes-e5882d079b-c8f5b98bc018b4aeada0.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-c8f5b98bc018b4aeada0.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(10,10,'artifacts:two-classes-e5882d079b-0036df65ea29b8de2902.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-0036df65ea29b8de2902.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(11,11,'artifacts:two-classes-e5882d079b-5c7ec68d2de31bf242d1.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-5c7ec68d2de31bf242d1.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(12,12,'artifacts:two-classes-e5882d079b-0b7a0012ff64e9e9f257.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-0b7a0012ff64e9e9f257.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(13,13,'artifacts:two-classes-e5882d079b-6f036d3e003308905e15.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-6f036d3e003308905e15.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(14,14,'artifacts:two-classes-e5882d079b-56d0b29a97186bc37e47.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-56d0b29a97186bc37e47.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
INSERT INTO "trial_system_attributes" VALUES(15,15,'artifacts:two-classes-e5882d079b-b171ae3ffffc1429ecc0.parquet','"{\"artifact_id\": \"two-classes-e5882d079b-b171ae3ffffc1429ecc0.parquet\", \"filename\": \"predictions.parquet\", \"mimetype\": \"application/vnd.apache.parquet\", \"encoding\": null}"');
CREATE TABLE trial_user_attributes (
	trial_user_attribute_id INTEGER NOT NULL, 
	trial_id INTEGER, 
	"key" VARCHAR(512), 
	value_json TEXT, 
	PRIMARY KEY (trial_user_attribute_id), 
	UNIQUE (trial_id, "key"), 
	FOREIGN KEY(trial_id) REFERENCES trials (trial_id)
);
INSERT INTO "trial_user_attributes" VALUES(1,1,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(2,1,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(3,1,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(4,1,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(5,1,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(6,1,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(7,1,'seconds','0.988');
INSERT INTO "trial_user_attributes" VALUES(8,1,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(9,1,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(10,1,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(11,1,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(12,1,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(13,1,'original/average_precision','0.7851985118953446');
INSERT INTO "trial_user_attributes" VALUES(14,1,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(15,1,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(16,1,'edited/precision','0.8846153846153846');
INSERT INTO "trial_user_attributes" VALUES(17,1,'edited/recall','0.9583333333333334');
INSERT INTO "trial_user_attributes" VALUES(18,1,'edited/f1','0.92');
INSERT INTO "trial_user_attributes" VALUES(19,1,'edited/accuracy','0.9245283018867925');
INSERT INTO "trial_user_attributes" VALUES(20,1,'edited/average_precision','0.8990512260936442');
INSERT INTO "trial_user_attributes" VALUES(21,1,'edited/best_threshold_f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(22,1,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(23,2,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(24,2,'measured_adversarial_rate','0.3');
INSERT INTO "trial_user_attributes" VALUES(25,2,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(26,2,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(27,2,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(28,2,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(29,2,'seconds','0.036');
INSERT INTO "trial_user_attributes" VALUES(30,2,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(31,2,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(32,2,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(33,2,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(34,2,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(35,2,'original/average_precision','0.8278126285479228');
INSERT INTO "trial_user_attributes" VALUES(36,2,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(37,2,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(38,2,'edited/precision','0.8846153846153846');
INSERT INTO "trial_user_attributes" VALUES(39,2,'edited/recall','0.9583333333333334');
INSERT INTO "trial_user_attributes" VALUES(40,2,'edited/f1','0.92');
INSERT INTO "trial_user_attributes" VALUES(41,2,'edited/accuracy','0.9245283018867925');
INSERT INTO "trial_user_attributes" VALUES(42,2,'edited/average_precision','0.8904895374526212');
INSERT INTO "trial_user_attributes" VALUES(43,2,'edited/best_threshold_f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(44,2,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(45,3,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.6, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(46,3,'measured_adversarial_rate','0.6');
INSERT INTO "trial_user_attributes" VALUES(47,3,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(48,3,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(49,3,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(50,3,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(51,3,'seconds','0.033');
INSERT INTO "trial_user_attributes" VALUES(52,3,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(53,3,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(54,3,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(55,3,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(56,3,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(57,3,'original/average_precision','0.8767845402460788');
INSERT INTO "trial_user_attributes" VALUES(58,3,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(59,3,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(60,3,'edited/precision','0.8888888888888888');
INSERT INTO "trial_user_attributes" VALUES(61,3,'edited/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(62,3,'edited/f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(63,3,'edited/accuracy','0.9433962264150944');
INSERT INTO "trial_user_attributes" VALUES(64,3,'edited/average_precision','0.8397645679776519');
INSERT INTO "trial_user_attributes" VALUES(65,3,'edited/best_threshold_f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(66,3,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(67,4,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "relabelled": 0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(68,4,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(69,4,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(70,4,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(71,4,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(72,4,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(73,4,'seconds','0.039');
INSERT INTO "trial_user_attributes" VALUES(74,4,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(75,4,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(76,4,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(77,4,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(78,4,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(79,4,'original/average_precision','0.7851985118953446');
INSERT INTO "trial_user_attributes" VALUES(80,4,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(81,4,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(82,4,'edited/precision','0.8846153846153846');
INSERT INTO "trial_user_attributes" VALUES(83,4,'edited/recall','0.9583333333333334');
INSERT INTO "trial_user_attributes" VALUES(84,4,'edited/f1','0.92');
INSERT INTO "trial_user_attributes" VALUES(85,4,'edited/accuracy','0.9245283018867925');
INSERT INTO "trial_user_attributes" VALUES(86,4,'edited/average_precision','0.8990512260936442');
INSERT INTO "trial_user_attributes" VALUES(87,4,'edited/best_threshold_f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(88,4,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(89,5,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "relabelled": 3, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(90,5,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(91,5,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(92,5,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(93,5,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(94,5,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(95,5,'seconds','0.036');
INSERT INTO "trial_user_attributes" VALUES(96,5,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(97,5,'original/precision','0.6842105263157895');
INSERT INTO "trial_user_attributes" VALUES(98,5,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(99,5,'original/f1','0.8125');
INSERT INTO "trial_user_attributes" VALUES(100,5,'original/accuracy','0.8125');
INSERT INTO "trial_user_attributes" VALUES(101,5,'original/average_precision','0.7403475609357962');
INSERT INTO "trial_user_attributes" VALUES(102,5,'original/best_threshold_f1','0.8666666666666666');
INSERT INTO "trial_user_attributes" VALUES(103,5,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(104,5,'edited/precision','0.8275862068965517');
INSERT INTO "trial_user_attributes" VALUES(105,5,'edited/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(106,5,'edited/f1','0.9056603773584906');
INSERT INTO "trial_user_attributes" VALUES(107,5,'edited/accuracy','0.9056603773584906');
INSERT INTO "trial_user_attributes" VALUES(108,5,'edited/average_precision','0.8649026753690067');
INSERT INTO "trial_user_attributes" VALUES(109,5,'edited/best_threshold_f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(110,5,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(111,6,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(112,6,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(113,6,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(114,6,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(115,6,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(116,6,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(117,6,'seconds','0.032');
INSERT INTO "trial_user_attributes" VALUES(118,6,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(119,6,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(120,6,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(121,6,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(122,6,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(123,6,'original/average_precision','0.8019364747871536');
INSERT INTO "trial_user_attributes" VALUES(124,6,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(125,6,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(126,6,'edited/precision','0.8888888888888888');
INSERT INTO "trial_user_attributes" VALUES(127,6,'edited/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(128,6,'edited/f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(129,6,'edited/accuracy','0.9433962264150944');
INSERT INTO "trial_user_attributes" VALUES(130,6,'edited/average_precision','0.8837118201292382');
INSERT INTO "trial_user_attributes" VALUES(131,6,'edited/best_threshold_f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(132,6,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(133,7,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(134,7,'measured_adversarial_rate','0.3');
INSERT INTO "trial_user_attributes" VALUES(135,7,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(136,7,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(137,7,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(138,7,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(139,7,'seconds','0.034');
INSERT INTO "trial_user_attributes" VALUES(140,7,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(141,7,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(142,7,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(143,7,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(144,7,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(145,7,'original/average_precision','0.7328026674180521');
INSERT INTO "trial_user_attributes" VALUES(146,7,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(147,7,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(148,7,'edited/precision','0.8888888888888888');
INSERT INTO "trial_user_attributes" VALUES(149,7,'edited/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(150,7,'edited/f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(151,7,'edited/accuracy','0.9433962264150944');
INSERT INTO "trial_user_attributes" VALUES(152,7,'edited/average_precision','0.8745802731058568');
INSERT INTO "trial_user_attributes" VALUES(153,7,'edited/best_threshold_f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(154,7,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(155,8,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.6, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(156,8,'measured_adversarial_rate','0.6');
INSERT INTO "trial_user_attributes" VALUES(157,8,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(158,8,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(159,8,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(160,8,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(161,8,'seconds','0.034');
INSERT INTO "trial_user_attributes" VALUES(162,8,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(163,8,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(164,8,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(165,8,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(166,8,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(167,8,'original/average_precision','0.7877797981304768');
INSERT INTO "trial_user_attributes" VALUES(168,8,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(169,8,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(170,8,'edited/precision','0.8333333333333334');
INSERT INTO "trial_user_attributes" VALUES(171,8,'edited/recall','0.625');
INSERT INTO "trial_user_attributes" VALUES(172,8,'edited/f1','0.7142857142857143');
INSERT INTO "trial_user_attributes" VALUES(173,8,'edited/accuracy','0.7735849056603774');
INSERT INTO "trial_user_attributes" VALUES(174,8,'edited/average_precision','0.8709742726248564');
INSERT INTO "trial_user_attributes" VALUES(175,8,'edited/best_threshold_f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(176,8,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(177,9,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "relabelled": 0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(178,9,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(179,9,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(180,9,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(181,9,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(182,9,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(183,9,'seconds','0.031');
INSERT INTO "trial_user_attributes" VALUES(184,9,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(185,9,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(186,9,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(187,9,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(188,9,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(189,9,'original/average_precision','0.8019364747871536');
INSERT INTO "trial_user_attributes" VALUES(190,9,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(191,9,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(192,9,'edited/precision','0.8888888888888888');
INSERT INTO "trial_user_attributes" VALUES(193,9,'edited/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(194,9,'edited/f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(195,9,'edited/accuracy','0.9433962264150944');
INSERT INTO "trial_user_attributes" VALUES(196,9,'edited/average_precision','0.8837118201292382');
INSERT INTO "trial_user_attributes" VALUES(197,9,'edited/best_threshold_f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(198,9,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(199,10,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "relabelled": 3, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(200,10,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(201,10,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(202,10,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(203,10,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(204,10,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(205,10,'seconds','0.031');
INSERT INTO "trial_user_attributes" VALUES(206,10,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(207,10,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(208,10,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(209,10,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(210,10,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(211,10,'original/average_precision','0.8183836274334011');
INSERT INTO "trial_user_attributes" VALUES(212,10,'original/best_threshold_f1','0.8666666666666666');
INSERT INTO "trial_user_attributes" VALUES(213,10,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(214,10,'edited/precision','0.875');
INSERT INTO "trial_user_attributes" VALUES(215,10,'edited/recall','0.875');
INSERT INTO "trial_user_attributes" VALUES(216,10,'edited/f1','0.875');
INSERT INTO "trial_user_attributes" VALUES(217,10,'edited/accuracy','0.8867924528301887');
INSERT INTO "trial_user_attributes" VALUES(218,10,'edited/average_precision','0.8966405555521688');
INSERT INTO "trial_user_attributes" VALUES(219,10,'edited/best_threshold_f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(220,10,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(221,11,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(222,11,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(223,11,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(224,11,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(225,11,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(226,11,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(227,11,'seconds','0.035');
INSERT INTO "trial_user_attributes" VALUES(228,11,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(229,11,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(230,11,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(231,11,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(232,11,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(233,11,'original/average_precision','0.7460956276001525');
INSERT INTO "trial_user_attributes" VALUES(234,11,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(235,11,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(236,11,'edited/precision','0.8888888888888888');
INSERT INTO "trial_user_attributes" VALUES(237,11,'edited/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(238,11,'edited/f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(239,11,'edited/accuracy','0.9433962264150944');
INSERT INTO "trial_user_attributes" VALUES(240,11,'edited/average_precision','0.9165923916511141');
INSERT INTO "trial_user_attributes" VALUES(241,11,'edited/best_threshold_f1','0.9600000000000001');
INSERT INTO "trial_user_attributes" VALUES(242,11,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(243,12,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(244,12,'measured_adversarial_rate','0.3');
INSERT INTO "trial_user_attributes" VALUES(245,12,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(246,12,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(247,12,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(248,12,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(249,12,'seconds','0.057');
INSERT INTO "trial_user_attributes" VALUES(250,12,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(251,12,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(252,12,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(253,12,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(254,12,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(255,12,'original/average_precision','0.7540468643975431');
INSERT INTO "trial_user_attributes" VALUES(256,12,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(257,12,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(258,12,'edited/precision','0.92');
INSERT INTO "trial_user_attributes" VALUES(259,12,'edited/recall','0.9583333333333334');
INSERT INTO "trial_user_attributes" VALUES(260,12,'edited/f1','0.9387755102040817');
INSERT INTO "trial_user_attributes" VALUES(261,12,'edited/accuracy','0.9433962264150944');
INSERT INTO "trial_user_attributes" VALUES(262,12,'edited/average_precision','0.9263868174623742');
INSERT INTO "trial_user_attributes" VALUES(263,12,'edited/best_threshold_f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(264,12,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(265,13,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.6, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(266,13,'measured_adversarial_rate','0.6');
INSERT INTO "trial_user_attributes" VALUES(267,13,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(268,13,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(269,13,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(270,13,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(271,13,'seconds','0.044');
INSERT INTO "trial_user_attributes" VALUES(272,13,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(273,13,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(274,13,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(275,13,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(276,13,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(277,13,'original/average_precision','0.7569612576965519');
INSERT INTO "trial_user_attributes" VALUES(278,13,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(279,13,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(280,13,'edited/precision','0.8846153846153846');
INSERT INTO "trial_user_attributes" VALUES(281,13,'edited/recall','0.9583333333333334');
INSERT INTO "trial_user_attributes" VALUES(282,13,'edited/f1','0.92');
INSERT INTO "trial_user_attributes" VALUES(283,13,'edited/accuracy','0.9245283018867925');
INSERT INTO "trial_user_attributes" VALUES(284,13,'edited/average_precision','0.8763238930402243');
INSERT INTO "trial_user_attributes" VALUES(285,13,'edited/best_threshold_f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(286,13,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(287,14,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "relabelled": 0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(288,14,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(289,14,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(290,14,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(291,14,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(292,14,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(293,14,'seconds','0.032');
INSERT INTO "trial_user_attributes" VALUES(294,14,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(295,14,'original/precision','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(296,14,'original/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(297,14,'original/f1','0.8387096774193549');
INSERT INTO "trial_user_attributes" VALUES(298,14,'original/accuracy','0.84375');
INSERT INTO "trial_user_attributes" VALUES(299,14,'original/average_precision','0.7460956276001525');
INSERT INTO "trial_user_attributes" VALUES(300,14,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(301,14,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(302,14,'edited/precision','0.8888888888888888');
INSERT INTO "trial_user_attributes" VALUES(303,14,'edited/recall','1.0');
INSERT INTO "trial_user_attributes" VALUES(304,14,'edited/f1','0.9411764705882353');
INSERT INTO "trial_user_attributes" VALUES(305,14,'edited/accuracy','0.9433962264150944');
INSERT INTO "trial_user_attributes" VALUES(306,14,'edited/average_precision','0.9165923916511141');
INSERT INTO "trial_user_attributes" VALUES(307,14,'edited/best_threshold_f1','0.9600000000000001');
INSERT INTO "trial_user_attributes" VALUES(308,14,'edited/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(309,15,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "relabelled": 3, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(310,15,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(311,15,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(312,15,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(313,15,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(314,15,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(315,15,'seconds','0.034');
INSERT INTO "trial_user_attributes" VALUES(316,15,'device','"cpu"');
INSERT INTO "trial_user_attributes" VALUES(317,15,'original/precision','0.7058823529411765');
INSERT INTO "trial_user_attributes" VALUES(318,15,'original/recall','0.9230769230769231');
INSERT INTO "trial_user_attributes" VALUES(319,15,'original/f1','0.8');
INSERT INTO "trial_user_attributes" VALUES(320,15,'original/accuracy','0.8125');
INSERT INTO "trial_user_attributes" VALUES(321,15,'original/average_precision','0.7926416029922818');
INSERT INTO "trial_user_attributes" VALUES(322,15,'original/best_threshold_f1','0.8387096774193548');
INSERT INTO "trial_user_attributes" VALUES(323,15,'original/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(324,15,'edited/precision','0.9130434782608695');
INSERT INTO "trial_user_attributes" VALUES(325,15,'edited/recall','0.875');
INSERT INTO "trial_user_attributes" VALUES(326,15,'edited/f1','0.8936170212765957');
INSERT INTO "trial_user_attributes" VALUES(327,15,'edited/accuracy','0.9056603773584906');
INSERT INTO "trial_user_attributes" VALUES(328,15,'edited/average_precision','0.9248150717487942');
INSERT INTO "trial_user_attributes" VALUES(329,15,'edited/best_threshold_f1','0.9600000000000001');
INSERT INTO "trial_user_attributes" VALUES(330,15,'edited/collapsed','false');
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
INSERT INTO "trial_values" VALUES(1,1,0,9.0909090909090906063e-01,'FINITE');
INSERT INTO "trial_values" VALUES(2,2,0,1.0,'FINITE');
INSERT INTO "trial_values" VALUES(3,3,0,1.0,'FINITE');
INSERT INTO "trial_values" VALUES(4,4,0,9.0909090909090906063e-01,'FINITE');
INSERT INTO "trial_values" VALUES(5,5,0,1.0,'FINITE');
INSERT INTO "trial_values" VALUES(6,6,0,1.0,'FINITE');
INSERT INTO "trial_values" VALUES(7,7,0,1.0,'FINITE');
INSERT INTO "trial_values" VALUES(8,8,0,1.0,'FINITE');
INSERT INTO "trial_values" VALUES(9,9,0,1.0,'FINITE');
INSERT INTO "trial_values" VALUES(10,10,0,9.0909090909090906063e-01,'FINITE');
INSERT INTO "trial_values" VALUES(11,11,0,1.0,'FINITE');
INSERT INTO "trial_values" VALUES(12,12,0,1.0,'FINITE');
INSERT INTO "trial_values" VALUES(13,13,0,1.0,'FINITE');
INSERT INTO "trial_values" VALUES(14,14,0,1.0,'FINITE');
INSERT INTO "trial_values" VALUES(15,15,0,1.0,'FINITE');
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
INSERT INTO "trials" VALUES(1,0,1,'COMPLETE','2026-12-29 16:34:41.962497','2026-12-29 16:34:45.087864');
INSERT INTO "trials" VALUES(2,1,1,'COMPLETE','2026-12-29 16:34:45.093530','2026-12-29 16:34:45.213339');
INSERT INTO "trials" VALUES(3,2,1,'COMPLETE','2026-12-29 16:34:45.216197','2026-12-29 16:34:45.337714');
INSERT INTO "trials" VALUES(4,3,1,'COMPLETE','2026-12-29 16:34:45.341928','2026-12-29 16:34:45.473051');
INSERT INTO "trials" VALUES(5,4,1,'COMPLETE','2026-12-29 16:34:45.476033','2026-12-29 16:34:45.603759');
INSERT INTO "trials" VALUES(6,5,1,'COMPLETE','2026-12-29 16:34:45.848674','2026-12-29 16:34:45.965923');
INSERT INTO "trials" VALUES(7,6,1,'COMPLETE','2026-12-29 16:34:45.968860','2026-12-29 16:34:46.105091');
INSERT INTO "trials" VALUES(8,7,1,'COMPLETE','2026-12-29 16:34:46.109931','2026-12-29 16:34:46.230378');
INSERT INTO "trials" VALUES(9,8,1,'COMPLETE','2026-12-29 16:34:46.232975','2026-12-29 16:34:46.357641');
INSERT INTO "trials" VALUES(10,9,1,'COMPLETE','2026-12-29 16:34:46.360496','2026-12-29 16:34:46.478255');
INSERT INTO "trials" VALUES(11,10,1,'COMPLETE','2026-12-29 16:34:46.862560','2026-12-29 16:34:46.996321');
INSERT INTO "trials" VALUES(12,11,1,'COMPLETE','2026-12-29 16:34:46.999308','2026-12-29 16:34:47.193892');
INSERT INTO "trials" VALUES(13,12,1,'COMPLETE','2026-12-29 16:34:47.199269','2026-12-29 16:34:47.377503');
INSERT INTO "trials" VALUES(14,13,1,'COMPLETE','2026-12-29 16:34:47.381094','2026-12-29 16:34:47.517110');
INSERT INTO "trials" VALUES(15,14,1,'COMPLETE','2026-12-29 16:34:47.520335','2026-12-29 16:34:47.660159');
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
