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
INSERT INTO "studies" VALUES(1,'pinned-table-66fe71dfff');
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
INSERT INTO "study_system_attributes" VALUES(1,1,'dashboard:note_ver','5');
INSERT INTO "study_system_attributes" VALUES(2,1,'dashboard:note_str:0','"**h-adversarial rates from 0.17 to 0.59 raise F1 by up to 5.1 points.**\n\n> The test set is held out from the training file, and has an h-adversarial rate of 100% itself, which favours training on such pairs. If the texts that you will classify have fewer, name some as task.test.\n\n### F1 by h-adversarial rate\n\nh-adversarial rates from 0.17 to 0.59 raise F1 by up to 5.1 points. That window keeps 80% of the peak gain; values outside it may give a smaller one. 95% intervals\\: 0.082 to 0.5 for the lower edge, 0.27 to 0.8 for the upper, and 1.5 to 10.5 points for the change at 0.34. Recall rises. Average precision shows no clear gain, so this may be only a moved threshold.\n\n### F1 by training size\n\nThe adversarial arm does not clearly differ from the random arm in F1. The difference of 1.2 points at training size 40 has a 95% interval of -14.4 to 16.9 (p = 1.000, allowing for 2 comparisons). Within the adversarial arm, training size has no clear effect on F1. A gain of up to 10.9 points could have been missed, or a loss of up to 7.9 points. About 62 seeds would settle whether there is a change of 2.0 points.\n\nWithin the random arm, training size has no clear effect on F1. A gain of up to 8.0 points could have been missed, or a loss of up to 1.9 points. About 9 seeds would settle whether there is a change of 3.1 points.\n\n---\n\nThe curves are on the History page and show test scores. The objective there is the validation score. Its Best Trial and Hyperparameter Importance are Optuna''s own and are no finding: they take noise for an effect."');
INSERT INTO "study_system_attributes" VALUES(3,1,'dashboard:plot_data:figure-001:0','"{\"data\":[{\"fill\":\"toself\",\"fillcolor\":\"rgba(0,114,178,0.14)\",\"hoverinfo\":\"skip\",\"legendgroup\":\"0\",\"mode\":\"none\",\"showlegend\":false,\"x\":[0.0,0.0625,0.125,0.1875,0.25,0.3125,0.375,0.4375,0.5,0.5375,0.575,0.6125,0.65,0.6875,0.725,0.7625,0.8,0.8,0.7625,0.725,0.6875,0.65,0.6125,0.575,0.5375,0.5,0.4375,0.375,0.3125,0.25,0.1875,0.125,0.0625,0.0],\"xaxis\":\"x\",\"y\":[50.47,51.16,52.08,53.5,54.11,54.62,54.86,55.09,54.88,54.62,54.44,54.28,54.19,54.1,53.83,53.22,52.72,67.32,67.39,67.62,67.73,68.08,68.43,68.85,69.05,69.38,69.99,70.27,72.14,73.18,73.58,71.6,67.85,64.61],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"skip\",\"legendgroup\":\"0\",\"line\":{\"color\":\"rgba(0,114,178,1)\",\"width\":2},\"mode\":\"lines\",\"showlegend\":false,\"x\":[0.0,0.0625,0.125,0.1875,0.25,0.3125,0.375,0.4375,0.5,0.5375,0.575,0.6125,0.65,0.6875,0.725,0.7625,0.8],\"xaxis\":\"x\",\"y\":[57.44,59.13,60.83,61.86,62.38,62.57,62.55,62.38,62.12,61.91,61.67,61.41,61.14,60.85,60.53,60.2,59.85],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"y\",\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[0.0,0.5,0.8,0.0,0.5,0.8,0.0,0.5,0.8],\"xaxis\":\"x\",\"y\":[57.69,65.31,60.38,60.87,65.31,62.75,52.63,57.14,55.17],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[2.4,2.72,2.24],\"color\":\"rgba(0,114,178,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"Mean at 0, 3 runs\",\"Mean at 0.5, 3 runs\",\"Mean at 0.8, 3 runs\"],\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,1)\",\"size\":8,\"symbol\":\"circle\"},\"mode\":\"markers\",\"name\":\"Mean\",\"showlegend\":true,\"x\":[0.0,0.5,0.8],\"xaxis\":\"x\",\"y\":[57.06,62.59,59.43],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"cliponaxis\":false,\"hoverinfo\":\"skip\",\"legendgroup\":\"0\",\"mode\":\"text\",\"showlegend\":false,\"text\":[\"**\",\"**\"],\"textfont\":{\"color\":\"black\",\"size\":17},\"textposition\":\"top center\",\"x\":[0.5,0.8],\"xaxis\":\"x\",\"y\":[65.31,62.75],\"yaxis\":\"y\",\"type\":\"scatter\"}],\"layout\":{\"font\":{\"color\":\"#222\",\"family\":\"Helvetica, Arial, sans-serif\",\"size\":13},\"height\":450,\"hovermode\":\"closest\",\"lege"');
INSERT INTO "study_system_attributes" VALUES(4,1,'dashboard:plot_data:figure-001:1','"nd\":{\"orientation\":\"h\",\"x\":0,\"y\":1.01,\"yanchor\":\"bottom\"},\"margin\":{\"b\":48,\"l\":56,\"r\":14,\"t\":76},\"paper_bgcolor\":\"white\",\"plot_bgcolor\":\"white\",\"shapes\":[{\"fillcolor\":\"rgba(240,228,66,0.3)\",\"layer\":\"below\",\"line\":{\"width\":0},\"name\":\"Window\",\"showlegend\":true,\"type\":\"rect\",\"x0\":0.165463053163271,\"x1\":0.592409181203778,\"xref\":\"x\",\"y0\":0,\"y1\":1,\"yref\":\"y domain\"}],\"showlegend\":true,\"title\":{\"font\":{\"size\":14},\"text\":\"F1 by h-adversarial rate\",\"y\":0.97},\"xaxis\":{\"anchor\":\"y\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"range\":[-0.048,0.8480000000000001],\"showgrid\":false,\"showline\":true,\"ticks\":\"outside\",\"ticktext\":[\"0\",\"0.5\",\"0.8\"],\"tickvals\":[0.0,0.5,0.8],\"title\":{\"standoff\":6,\"text\":\"h-adversarial rate\"},\"type\":\"linear\",\"zeroline\":false},\"yaxis\":{\"anchor\":\"x\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"showline\":true,\"ticks\":\"outside\",\"title\":{\"standoff\":6,\"text\":\"F1 (%)\"},\"zeroline\":false},\"template\":{\"data\":{\"scatter\":[{\"type\":\"scatter\"}]}}}}"');
INSERT INTO "study_system_attributes" VALUES(5,1,'dashboard:plot_data:figure-002:0','"{\"data\":[{\"hoverinfo\":\"y\",\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[39.65,79.65,39.65,79.65,39.65,79.65],\"xaxis\":\"x\",\"y\":[57.69,60.38,60.87,61.22,52.63,58.82],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[2.4,0.7],\"color\":\"rgba(0,114,178,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"random at 40, 3 runs\",\"random at 80, 3 runs\"],\"legendgroup\":\"0\",\"marker\":{\"color\":\"rgba(0,114,178,1)\",\"size\":8,\"symbol\":\"circle\"},\"mode\":\"markers\",\"name\":\"random\",\"showlegend\":true,\"x\":[39.65,79.65],\"xaxis\":\"x\",\"y\":[57.06,60.14],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"hoverinfo\":\"y\",\"legendgroup\":\"1\",\"marker\":{\"color\":\"rgba(213,94,0,0.5)\",\"size\":4,\"symbol\":\"circle\"},\"mode\":\"markers\",\"showlegend\":false,\"x\":[40.35,80.35,40.35,80.35,40.35,80.35],\"xaxis\":\"x\",\"y\":[61.54,62.75,66.67,62.75,46.67,53.85],\"yaxis\":\"y\",\"type\":\"scatter\"},{\"error_y\":{\"array\":[6.0,2.97],\"color\":\"rgba(213,94,0,1)\",\"thickness\":1.3,\"type\":\"data\",\"width\":4},\"hoverinfo\":\"y+text\",\"hovertext\":[\"adversarial at 40, 3 runs\",\"adversarial at 80, 3 runs\"],\"legendgroup\":\"1\",\"marker\":{\"color\":\"rgba(213,94,0,1)\",\"size\":8,\"symbol\":\"square\"},\"mode\":\"markers\",\"name\":\"adversarial\",\"showlegend\":true,\"x\":[40.35,80.35],\"xaxis\":\"x\",\"y\":[58.29,59.78],\"yaxis\":\"y\",\"type\":\"scatter\"}],\"layout\":{\"font\":{\"color\":\"#222\",\"family\":\"Helvetica, Arial, sans-serif\",\"size\":13},\"height\":450,\"hovermode\":\"closest\",\"legend\":{\"orientation\":\"h\",\"x\":0,\"y\":1.01,\"yanchor\":\"bottom\"},\"margin\":{\"b\":48,\"l\":56,\"r\":14,\"t\":76},\"paper_bgcolor\":\"white\",\"plot_bgcolor\":\"white\",\"showlegend\":true,\"title\":{\"font\":{\"size\":14},\"text\":\"F1 by training size\",\"y\":0.97},\"xaxis\":{\"anchor\":\"y\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\":\"#444\",\"range\":[37.6,82.4],\"showgrid\":false,\"showline\":true,\"ticks\":\"outside\",\"ticktext\":[\"40\",\"80\"],\"tickvals\":[40.0,80.0],\"title\":{\"standoff\":6,\"text\":\"Training size\"},\"type\":\"linear\",\"zeroline\":false},\"yaxis\":{\"anchor\":\"x\",\"domain\":[0.0,1.0],\"gridcolor\":\"#ececec\",\"linecolor\""');
INSERT INTO "study_system_attributes" VALUES(6,1,'dashboard:plot_data:figure-002:1','":\"#444\",\"showline\":true,\"ticks\":\"outside\",\"title\":{\"standoff\":6,\"text\":\"F1 (%)\"},\"zeroline\":false},\"template\":{\"data\":{\"scatter\":[{\"type\":\"scatter\"}]}}}}"');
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
INSERT INTO "study_user_attributes" VALUES(2,1,'design','{"points": [{"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.5, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.8, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"experiment": "size", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"experiment": "size", "arm": "adversarial", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"experiment": "size", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 80, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"experiment": "size", "arm": "adversarial", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 80, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.5, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.8, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"experiment": "size", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"experiment": "size", "arm": "adversarial", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"experiment": "size", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 80, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"experiment": "size", "arm": "adversarial", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 80, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.5, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.8, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}, {"curve": {"experiment": "size", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}, {"curve": {"experiment": "size", "arm": "adversarial", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.1, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}, {"curve": {"experiment": "size", "arm": "random", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 80, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}, {"curve": {"experiment": "size", "arm": "adversarial", "model": "maxent"}, "axis": "train_size", "cell": {"model": "maxent", "train_size": 80, "adversarial_rate": 0.1, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}], "description": {"axes": ["train_size", "adversarial_rate", "affable_positive_rate", "affable_negative_rate", "model", "sampling"], "metrics": ["precision", "recall", "f1", "accuracy", "average_precision"], "objective": "f1", "test_sets": ["test"], "facts": ["measured_adversarial_rate", "measured_affable_positive_rate", "measured_affable_negative_rate"], "baseline_arm": "random", "notes": ["The test set is held out from the training file, and has an h-adversarial rate of 100% itself, which favours training on such pairs. If the texts that you will classify have fewer, name some as task.test."], "published": [], "record": {"space": {"seeds": [0, 1], "analysis": {"peak_share": 0.8, "tolerated_loss": 0.02}, "resources": {"cpus": 1, "gpus": null, "ranks": 1}, "checkpoint_seconds": 600.0, "keep_models": false, "retries": 3, "task": {"kind": "table", "train": "rows.csv", "validation": null, "test": {}, "positive": "yes", "text": [], "label": null, "pair_id": null, "generator": null, "validation_share": 0.1, "test_share": 0.2, "encoding": null}, "learner": {"kind": "maxent", "ngrams": 2, "prior_variance": 1.0}, "models": {}, "near": {"epsilon": 0.25, "words": "tokens", "keep_case": false}, "objective": "f1", "baseline": {"train_size": 40, "positive_share": 0.5, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0}, "mode": "grid", "experiments": {"adversarial": {"adversarial_rate": [0.0, 0.5, 0.8], "affable_positive_rate": null, "affable_negative_rate": null, "train_size": null, "model": null, "arms": null, "arm_rate": 0.1}, "size": {"adversarial_rate": null, "affable_positive_rate": null, "affable_negative_rate": null, "train_size": [40, 80], "model": null, "arms": ["random", "adversarial"], "arm_rate": 0.3}}, "search": null, "published": []}, "versions": {"nearpair": "0.1.0", "torch": "2.13.0+cpu", "transformers": "5.27.1", "accelerate": "1.16.0", "ray": "2.61.0", "optuna": "5.1.0", "scikit-learn": "1.9.1", "numpy": "2.4.6", "rapidfuzz": "4.0.1"}, "fingerprints": {"study": "66fe71dfff5529c5584109b422015ad0b3e631531add26263b0c9d3fc47d42d0", "pool": "6e4a298f3f2c2223b853c8ad73f41becc10a1ff397ecb048d0de2870eb7fa60b", "validation": "1c96f349a54fde1ee79a56f4efa3c082260e655394c84233c230decf3590e1c9", "tests": {"test": "d8b5ce9cd52151a7ea2ac5417d40ad5d5d1a042fcaa07b5986501a58d672326e"}, "models": {"maxent": "a0460997f11f2c920598c96666d89e94201ee57cf216e06bc5f4c45030d6a78c"}}, "datasets": [{"name": "training", "rows": 40, "positive_share": 0.5}, {"name": "training", "rows": 80, "positive_share": 0.5}, {"name": "validation", "rows": 36, "positive_share": 0.3333333333333333}, {"name": "test", "rows": 72, "positive_share": 0.3333333333333333}], "command": "study launch pinned.yaml --profile table --experiment size --set experiments.size.arm_rate=0.3 --set seeds=2"}}}');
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
INSERT INTO "trial_intermediate_values" VALUES(1,1,1,7.6923076923076927347e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(2,3,1,8.3333333333333337034e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(3,4,1,0.8,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(4,5,1,8.3333333333333337034e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(5,2,1,0.8,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(6,7,1,0.72,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(7,6,1,8.3333333333333337034e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(8,8,1,0.8,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(9,9,1,0.8,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(10,11,1,0.75,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(11,10,1,0.782608695652174,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(12,13,1,0.6,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(13,12,1,0.8,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(14,15,1,7.40740740740740699621e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(15,14,1,0.625,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(16,16,1,0.5,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(17,17,1,0.72,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(18,18,1,0.72,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(19,20,1,0.8,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(20,21,1,0.8,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(21,19,1,0.8,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(22,22,1,8.3333333333333337034e-01,'FINITE');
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
INSERT INTO "trial_params" VALUES(1,1,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(2,1,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(3,1,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(4,1,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(5,1,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(6,2,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(7,2,'adversarial_rate',0.5,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(8,2,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(9,2,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(10,2,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(11,3,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(12,3,'adversarial_rate',0.8,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(13,3,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(14,3,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(15,3,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(16,4,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(17,4,'adversarial_rate',0.1,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(18,4,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(19,4,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(20,4,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(21,5,'train_size',80.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(22,5,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(23,5,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(24,5,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(25,5,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(26,6,'train_size',80.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(27,6,'adversarial_rate',0.1,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(28,6,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(29,6,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(30,6,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(31,7,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(32,7,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(33,7,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(34,7,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(35,7,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(36,8,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(37,8,'adversarial_rate',0.5,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(38,8,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(39,8,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(40,8,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(41,9,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(42,9,'adversarial_rate',0.8,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(43,9,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(44,9,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(45,9,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(46,10,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(47,10,'adversarial_rate',0.1,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(48,10,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(49,10,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(50,10,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(51,11,'train_size',80.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(52,11,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(53,11,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(54,11,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(55,11,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(56,12,'train_size',80.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(57,12,'adversarial_rate',0.1,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(58,12,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(59,12,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(60,12,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(61,13,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(62,13,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(63,13,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(64,13,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(65,13,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(66,14,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(67,14,'adversarial_rate',0.5,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(68,14,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(69,14,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(70,14,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(71,15,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(72,15,'adversarial_rate',0.8,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(73,15,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(74,15,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(75,15,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(76,16,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(77,16,'adversarial_rate',0.1,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(78,16,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(79,16,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(80,16,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(81,17,'train_size',80.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(82,17,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(83,17,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(84,17,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(85,17,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(86,18,'train_size',80.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(87,18,'adversarial_rate',0.1,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(88,18,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(89,18,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(90,18,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(91,19,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(92,19,'adversarial_rate',0.3,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(93,19,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(94,19,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(95,19,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(96,20,'train_size',80.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(97,20,'adversarial_rate',0.3,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(98,20,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(99,20,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(100,20,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(101,21,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(102,21,'adversarial_rate',0.3,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(103,21,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(104,21,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(105,21,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(106,22,'train_size',80.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 80}}');
INSERT INTO "trial_params" VALUES(107,22,'adversarial_rate',0.3,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(108,22,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(109,22,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(110,22,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
CREATE TABLE trial_system_attributes (
	trial_system_attribute_id INTEGER NOT NULL, 
	trial_id INTEGER, 
	"key" VARCHAR(512), 
	value_json TEXT, 
	PRIMARY KEY (trial_system_attribute_id), 
	UNIQUE (trial_id, "key"), 
	FOREIGN KEY(trial_id) REFERENCES trials (trial_id)
);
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
INSERT INTO "trial_user_attributes" VALUES(5,2,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.5, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(6,2,'measured_adversarial_rate','0.5');
INSERT INTO "trial_user_attributes" VALUES(7,2,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(8,2,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(9,1,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(10,1,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(11,1,'seconds','14.912');
INSERT INTO "trial_user_attributes" VALUES(12,1,'test/precision','0.5357142857142857');
INSERT INTO "trial_user_attributes" VALUES(13,1,'test/recall','0.625');
INSERT INTO "trial_user_attributes" VALUES(14,1,'test/f1','0.5769230769230769');
INSERT INTO "trial_user_attributes" VALUES(15,1,'test/accuracy','0.6944444444444444');
INSERT INTO "trial_user_attributes" VALUES(16,1,'test/average_precision','0.5651487287473136');
INSERT INTO "trial_user_attributes" VALUES(17,1,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(18,3,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.8, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(19,3,'measured_adversarial_rate','0.8');
INSERT INTO "trial_user_attributes" VALUES(20,3,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(21,3,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(22,3,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(23,3,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(24,3,'seconds','0.394');
INSERT INTO "trial_user_attributes" VALUES(25,3,'test/precision','0.5517241379310345');
INSERT INTO "trial_user_attributes" VALUES(26,3,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(27,3,'test/f1','0.6037735849056604');
INSERT INTO "trial_user_attributes" VALUES(28,3,'test/accuracy','0.7083333333333334');
INSERT INTO "trial_user_attributes" VALUES(29,3,'test/average_precision','0.6407541588577212');
INSERT INTO "trial_user_attributes" VALUES(30,3,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(31,4,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.1, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(32,4,'measured_adversarial_rate','0.1');
INSERT INTO "trial_user_attributes" VALUES(33,4,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(34,4,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(35,4,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(36,4,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(37,4,'seconds','0.428');
INSERT INTO "trial_user_attributes" VALUES(38,4,'test/precision','0.5555555555555556');
INSERT INTO "trial_user_attributes" VALUES(39,4,'test/recall','0.625');
INSERT INTO "trial_user_attributes" VALUES(40,4,'test/f1','0.5882352941176471');
INSERT INTO "trial_user_attributes" VALUES(41,4,'test/accuracy','0.7083333333333334');
INSERT INTO "trial_user_attributes" VALUES(42,4,'test/average_precision','0.5757208665880399');
INSERT INTO "trial_user_attributes" VALUES(43,4,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(44,5,'cell','{"model": "maxent", "train_size": 80, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(45,5,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(46,5,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(47,5,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(48,5,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(49,5,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(50,5,'seconds','0.368');
INSERT INTO "trial_user_attributes" VALUES(51,5,'test/precision','0.5517241379310345');
INSERT INTO "trial_user_attributes" VALUES(52,5,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(53,5,'test/f1','0.6037735849056604');
INSERT INTO "trial_user_attributes" VALUES(54,5,'test/accuracy','0.7083333333333334');
INSERT INTO "trial_user_attributes" VALUES(55,5,'test/average_precision','0.585138539640407');
INSERT INTO "trial_user_attributes" VALUES(56,5,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(57,6,'cell','{"model": "maxent", "train_size": 80, "adversarial_rate": 0.1, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(58,6,'measured_adversarial_rate','0.1');
INSERT INTO "trial_user_attributes" VALUES(59,6,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(60,6,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(61,2,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(62,2,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(63,2,'seconds','15.45');
INSERT INTO "trial_user_attributes" VALUES(64,2,'test/precision','0.64');
INSERT INTO "trial_user_attributes" VALUES(65,2,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(66,2,'test/f1','0.6530612244897959');
INSERT INTO "trial_user_attributes" VALUES(67,2,'test/accuracy','0.7638888888888888');
INSERT INTO "trial_user_attributes" VALUES(68,2,'test/average_precision','0.63935281626136');
INSERT INTO "trial_user_attributes" VALUES(69,2,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(70,7,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(71,7,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(72,7,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(73,7,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(74,7,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(75,7,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(76,7,'seconds','0.354');
INSERT INTO "trial_user_attributes" VALUES(77,7,'test/precision','0.6363636363636364');
INSERT INTO "trial_user_attributes" VALUES(78,7,'test/recall','0.5833333333333334');
INSERT INTO "trial_user_attributes" VALUES(79,7,'test/f1','0.6086956521739131');
INSERT INTO "trial_user_attributes" VALUES(80,7,'test/accuracy','0.75');
INSERT INTO "trial_user_attributes" VALUES(81,7,'test/average_precision','0.5626768708794994');
INSERT INTO "trial_user_attributes" VALUES(82,7,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(83,8,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.5, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(84,8,'measured_adversarial_rate','0.5');
INSERT INTO "trial_user_attributes" VALUES(85,8,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(86,8,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(87,6,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(88,6,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(89,6,'seconds','0.43');
INSERT INTO "trial_user_attributes" VALUES(90,6,'test/precision','0.5925925925925926');
INSERT INTO "trial_user_attributes" VALUES(91,6,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(92,6,'test/f1','0.6274509803921569');
INSERT INTO "trial_user_attributes" VALUES(93,6,'test/accuracy','0.7361111111111112');
INSERT INTO "trial_user_attributes" VALUES(94,6,'test/average_precision','0.5429907311894061');
INSERT INTO "trial_user_attributes" VALUES(95,6,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(96,9,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.8, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(97,9,'measured_adversarial_rate','0.8');
INSERT INTO "trial_user_attributes" VALUES(98,9,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(99,9,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(100,8,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(101,8,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(102,8,'seconds','0.348');
INSERT INTO "trial_user_attributes" VALUES(103,8,'test/precision','0.64');
INSERT INTO "trial_user_attributes" VALUES(104,8,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(105,8,'test/f1','0.6530612244897959');
INSERT INTO "trial_user_attributes" VALUES(106,8,'test/accuracy','0.7638888888888888');
INSERT INTO "trial_user_attributes" VALUES(107,8,'test/average_precision','0.5716254838006285');
INSERT INTO "trial_user_attributes" VALUES(108,8,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(109,10,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.1, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(110,10,'measured_adversarial_rate','0.1');
INSERT INTO "trial_user_attributes" VALUES(111,10,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(112,10,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(113,9,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(114,9,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(115,9,'seconds','0.312');
INSERT INTO "trial_user_attributes" VALUES(116,9,'test/precision','0.5925925925925926');
INSERT INTO "trial_user_attributes" VALUES(117,9,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(118,9,'test/f1','0.6274509803921569');
INSERT INTO "trial_user_attributes" VALUES(119,9,'test/accuracy','0.7361111111111112');
INSERT INTO "trial_user_attributes" VALUES(120,9,'test/average_precision','0.6135583728754145');
INSERT INTO "trial_user_attributes" VALUES(121,9,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(122,11,'cell','{"model": "maxent", "train_size": 80, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(123,11,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(124,11,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(125,11,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(126,11,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(127,11,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(128,11,'seconds','0.219');
INSERT INTO "trial_user_attributes" VALUES(129,11,'test/precision','0.6');
INSERT INTO "trial_user_attributes" VALUES(130,11,'test/recall','0.625');
INSERT INTO "trial_user_attributes" VALUES(131,11,'test/f1','0.6122448979591837');
INSERT INTO "trial_user_attributes" VALUES(132,11,'test/accuracy','0.7361111111111112');
INSERT INTO "trial_user_attributes" VALUES(133,11,'test/average_precision','0.6288092274124761');
INSERT INTO "trial_user_attributes" VALUES(134,11,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(135,12,'cell','{"model": "maxent", "train_size": 80, "adversarial_rate": 0.1, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(136,12,'measured_adversarial_rate','0.1');
INSERT INTO "trial_user_attributes" VALUES(137,12,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(138,12,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(139,10,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(140,10,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(141,10,'seconds','0.252');
INSERT INTO "trial_user_attributes" VALUES(142,10,'test/precision','0.6521739130434783');
INSERT INTO "trial_user_attributes" VALUES(143,10,'test/recall','0.625');
INSERT INTO "trial_user_attributes" VALUES(144,10,'test/f1','0.6382978723404256');
INSERT INTO "trial_user_attributes" VALUES(145,10,'test/accuracy','0.7638888888888888');
INSERT INTO "trial_user_attributes" VALUES(146,10,'test/average_precision','0.5661946132813149');
INSERT INTO "trial_user_attributes" VALUES(147,10,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(148,13,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(149,13,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(150,13,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(151,13,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(152,13,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(153,13,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(154,13,'seconds','0.272');
INSERT INTO "trial_user_attributes" VALUES(155,13,'test/precision','0.45454545454545453');
INSERT INTO "trial_user_attributes" VALUES(156,13,'test/recall','0.625');
INSERT INTO "trial_user_attributes" VALUES(157,13,'test/f1','0.5263157894736842');
INSERT INTO "trial_user_attributes" VALUES(158,13,'test/accuracy','0.625');
INSERT INTO "trial_user_attributes" VALUES(159,13,'test/average_precision','0.6718918349522471');
INSERT INTO "trial_user_attributes" VALUES(160,13,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(161,14,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.5, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(162,14,'measured_adversarial_rate','0.5');
INSERT INTO "trial_user_attributes" VALUES(163,14,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(164,14,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(165,12,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(166,12,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(167,12,'seconds','0.323');
INSERT INTO "trial_user_attributes" VALUES(168,12,'test/precision','0.64');
INSERT INTO "trial_user_attributes" VALUES(169,12,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(170,12,'test/f1','0.6530612244897959');
INSERT INTO "trial_user_attributes" VALUES(171,12,'test/accuracy','0.7638888888888888');
INSERT INTO "trial_user_attributes" VALUES(172,12,'test/average_precision','0.6444460006405643');
INSERT INTO "trial_user_attributes" VALUES(173,12,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(174,15,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.8, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(175,15,'measured_adversarial_rate','0.8');
INSERT INTO "trial_user_attributes" VALUES(176,15,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(177,15,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(178,15,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(179,15,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(180,15,'seconds','0.299');
INSERT INTO "trial_user_attributes" VALUES(181,15,'test/precision','0.47058823529411764');
INSERT INTO "trial_user_attributes" VALUES(182,15,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(183,15,'test/f1','0.5517241379310345');
INSERT INTO "trial_user_attributes" VALUES(184,15,'test/accuracy','0.6388888888888888');
INSERT INTO "trial_user_attributes" VALUES(185,15,'test/average_precision','0.6894758124373157');
INSERT INTO "trial_user_attributes" VALUES(186,15,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(187,16,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.1, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(188,16,'measured_adversarial_rate','0.1');
INSERT INTO "trial_user_attributes" VALUES(189,16,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(190,16,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(191,14,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(192,14,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(193,14,'seconds','0.312');
INSERT INTO "trial_user_attributes" VALUES(194,14,'test/precision','0.5');
INSERT INTO "trial_user_attributes" VALUES(195,14,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(196,14,'test/f1','0.5714285714285714');
INSERT INTO "trial_user_attributes" VALUES(197,14,'test/accuracy','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(198,14,'test/average_precision','0.6858312277424956');
INSERT INTO "trial_user_attributes" VALUES(199,14,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(200,17,'cell','{"model": "maxent", "train_size": 80, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(201,17,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(202,17,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(203,17,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(204,16,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(205,16,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(206,16,'seconds','0.292');
INSERT INTO "trial_user_attributes" VALUES(207,16,'test/precision','0.3888888888888889');
INSERT INTO "trial_user_attributes" VALUES(208,16,'test/recall','0.5833333333333334');
INSERT INTO "trial_user_attributes" VALUES(209,16,'test/f1','0.4666666666666667');
INSERT INTO "trial_user_attributes" VALUES(210,16,'test/accuracy','0.5555555555555556');
INSERT INTO "trial_user_attributes" VALUES(211,16,'test/average_precision','0.6341487926672188');
INSERT INTO "trial_user_attributes" VALUES(212,16,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(213,18,'cell','{"model": "maxent", "train_size": 80, "adversarial_rate": 0.1, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(214,18,'measured_adversarial_rate','0.1');
INSERT INTO "trial_user_attributes" VALUES(215,18,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(216,18,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(217,17,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(218,17,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(219,17,'seconds','0.354');
INSERT INTO "trial_user_attributes" VALUES(220,17,'test/precision','0.5555555555555556');
INSERT INTO "trial_user_attributes" VALUES(221,17,'test/recall','0.625');
INSERT INTO "trial_user_attributes" VALUES(222,17,'test/f1','0.5882352941176471');
INSERT INTO "trial_user_attributes" VALUES(223,17,'test/accuracy','0.7083333333333334');
INSERT INTO "trial_user_attributes" VALUES(224,17,'test/average_precision','0.6390013368804279');
INSERT INTO "trial_user_attributes" VALUES(225,17,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(226,18,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(227,18,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(228,18,'seconds','0.317');
INSERT INTO "trial_user_attributes" VALUES(229,18,'test/precision','0.5');
INSERT INTO "trial_user_attributes" VALUES(230,18,'test/recall','0.5833333333333334');
INSERT INTO "trial_user_attributes" VALUES(231,18,'test/f1','0.5384615384615384');
INSERT INTO "trial_user_attributes" VALUES(232,18,'test/accuracy','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(233,18,'test/average_precision','0.6289039748415419');
INSERT INTO "trial_user_attributes" VALUES(234,18,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(235,19,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(236,19,'measured_adversarial_rate','0.3');
INSERT INTO "trial_user_attributes" VALUES(237,19,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(238,19,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(239,20,'cell','{"model": "maxent", "train_size": 80, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}');
INSERT INTO "trial_user_attributes" VALUES(240,20,'measured_adversarial_rate','0.3');
INSERT INTO "trial_user_attributes" VALUES(241,20,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(242,20,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(243,20,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(244,20,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(245,20,'seconds','15.575');
INSERT INTO "trial_user_attributes" VALUES(246,20,'test/precision','0.5925925925925926');
INSERT INTO "trial_user_attributes" VALUES(247,20,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(248,20,'test/f1','0.6274509803921569');
INSERT INTO "trial_user_attributes" VALUES(249,20,'test/accuracy','0.7361111111111112');
INSERT INTO "trial_user_attributes" VALUES(250,20,'test/average_precision','0.5374593386009187');
INSERT INTO "trial_user_attributes" VALUES(251,20,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(252,21,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(253,21,'measured_adversarial_rate','0.3');
INSERT INTO "trial_user_attributes" VALUES(254,21,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(255,21,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(256,21,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(257,21,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(258,21,'seconds','0.432');
INSERT INTO "trial_user_attributes" VALUES(259,21,'test/precision','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(260,21,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(261,21,'test/f1','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(262,21,'test/accuracy','0.7777777777777778');
INSERT INTO "trial_user_attributes" VALUES(263,21,'test/average_precision','0.5575770438319436');
INSERT INTO "trial_user_attributes" VALUES(264,21,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(265,22,'cell','{"model": "maxent", "train_size": 80, "adversarial_rate": 0.3, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(266,22,'measured_adversarial_rate','0.3');
INSERT INTO "trial_user_attributes" VALUES(267,22,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(268,22,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(269,19,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(270,19,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(271,19,'seconds','16.514');
INSERT INTO "trial_user_attributes" VALUES(272,19,'test/precision','0.5714285714285714');
INSERT INTO "trial_user_attributes" VALUES(273,19,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(274,19,'test/f1','0.6153846153846154');
INSERT INTO "trial_user_attributes" VALUES(275,19,'test/accuracy','0.7222222222222222');
INSERT INTO "trial_user_attributes" VALUES(276,19,'test/average_precision','0.6266473646930737');
INSERT INTO "trial_user_attributes" VALUES(277,19,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(278,22,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(279,22,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(280,22,'seconds','0.301');
INSERT INTO "trial_user_attributes" VALUES(281,22,'test/precision','0.5925925925925926');
INSERT INTO "trial_user_attributes" VALUES(282,22,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(283,22,'test/f1','0.6274509803921569');
INSERT INTO "trial_user_attributes" VALUES(284,22,'test/accuracy','0.7361111111111112');
INSERT INTO "trial_user_attributes" VALUES(285,22,'test/average_precision','0.6054461913007384');
INSERT INTO "trial_user_attributes" VALUES(286,22,'test/collapsed','false');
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
INSERT INTO "trial_values" VALUES(1,1,0,7.6923076923076927347e-01,'FINITE');
INSERT INTO "trial_values" VALUES(2,3,0,8.3333333333333337034e-01,'FINITE');
INSERT INTO "trial_values" VALUES(3,4,0,0.8,'FINITE');
INSERT INTO "trial_values" VALUES(4,5,0,8.3333333333333337034e-01,'FINITE');
INSERT INTO "trial_values" VALUES(5,2,0,0.8,'FINITE');
INSERT INTO "trial_values" VALUES(6,7,0,0.72,'FINITE');
INSERT INTO "trial_values" VALUES(7,6,0,8.3333333333333337034e-01,'FINITE');
INSERT INTO "trial_values" VALUES(8,8,0,0.8,'FINITE');
INSERT INTO "trial_values" VALUES(9,9,0,0.8,'FINITE');
INSERT INTO "trial_values" VALUES(10,11,0,0.75,'FINITE');
INSERT INTO "trial_values" VALUES(11,10,0,0.782608695652174,'FINITE');
INSERT INTO "trial_values" VALUES(12,13,0,0.6,'FINITE');
INSERT INTO "trial_values" VALUES(13,12,0,0.8,'FINITE');
INSERT INTO "trial_values" VALUES(14,15,0,7.40740740740740699621e-01,'FINITE');
INSERT INTO "trial_values" VALUES(15,14,0,0.625,'FINITE');
INSERT INTO "trial_values" VALUES(16,16,0,0.5,'FINITE');
INSERT INTO "trial_values" VALUES(17,17,0,0.72,'FINITE');
INSERT INTO "trial_values" VALUES(18,18,0,0.72,'FINITE');
INSERT INTO "trial_values" VALUES(19,20,0,0.8,'FINITE');
INSERT INTO "trial_values" VALUES(20,21,0,0.8,'FINITE');
INSERT INTO "trial_values" VALUES(21,19,0,0.8,'FINITE');
INSERT INTO "trial_values" VALUES(22,22,0,8.3333333333333337034e-01,'FINITE');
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
INSERT INTO "trials" VALUES(1,0,1,'COMPLETE','2026-12-26 10:58:42.219915','2026-12-26 10:59:18.306174');
INSERT INTO "trials" VALUES(2,1,1,'COMPLETE','2026-12-26 10:58:42.296024','2026-12-26 10:59:20.089354');
INSERT INTO "trials" VALUES(3,2,1,'COMPLETE','2026-12-26 10:59:18.311117','2026-12-26 10:59:18.848322');
INSERT INTO "trials" VALUES(4,3,1,'COMPLETE','2026-12-26 10:59:18.853263','2026-12-26 10:59:19.449217');
INSERT INTO "trials" VALUES(5,4,1,'COMPLETE','2026-12-26 10:59:19.458518','2026-12-26 10:59:19.993293');
INSERT INTO "trials" VALUES(6,5,1,'COMPLETE','2026-12-26 10:59:19.999083','2026-12-26 10:59:20.747840');
INSERT INTO "trials" VALUES(7,6,1,'COMPLETE','2026-12-26 10:59:20.093420','2026-12-26 10:59:20.653329');
INSERT INTO "trials" VALUES(8,7,1,'COMPLETE','2026-12-26 10:59:20.662864','2026-12-26 10:59:21.910581');
INSERT INTO "trials" VALUES(9,8,1,'COMPLETE','2026-12-26 10:59:21.442973','2026-12-26 10:59:22.016130');
INSERT INTO "trials" VALUES(10,9,1,'COMPLETE','2026-12-26 10:59:21.914995','2026-12-26 10:59:22.498513');
INSERT INTO "trials" VALUES(11,10,1,'COMPLETE','2026-12-26 10:59:22.020149','2026-12-26 10:59:22.420448');
INSERT INTO "trials" VALUES(12,11,1,'COMPLETE','2026-12-26 10:59:22.425696','2026-12-26 10:59:23.038649');
INSERT INTO "trials" VALUES(13,12,1,'COMPLETE','2026-12-26 10:59:22.501676','2026-12-26 10:59:22.942685');
INSERT INTO "trials" VALUES(14,13,1,'COMPLETE','2026-12-26 10:59:22.948108','2026-12-26 10:59:23.948110');
INSERT INTO "trials" VALUES(15,14,1,'COMPLETE','2026-12-26 10:59:23.415801','2026-12-26 10:59:23.854491');
INSERT INTO "trials" VALUES(16,15,1,'COMPLETE','2026-12-26 10:59:23.858245','2026-12-26 10:59:24.357036');
INSERT INTO "trials" VALUES(17,16,1,'COMPLETE','2026-12-26 10:59:23.951748','2026-12-26 10:59:24.612423');
INSERT INTO "trials" VALUES(18,17,1,'COMPLETE','2026-12-26 10:59:24.364571','2026-12-26 10:59:25.010228');
INSERT INTO "trials" VALUES(19,18,1,'COMPLETE','2026-12-26 10:59:41.078407','2026-12-26 11:00:18.505172');
INSERT INTO "trials" VALUES(20,19,1,'COMPLETE','2026-12-26 10:59:41.136221','2026-12-26 11:00:17.781273');
INSERT INTO "trials" VALUES(21,20,1,'COMPLETE','2026-12-26 11:00:17.793171','2026-12-26 11:00:18.408778');
INSERT INTO "trials" VALUES(22,21,1,'COMPLETE','2026-12-26 11:00:18.412842','2026-12-26 11:00:19.453395');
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
