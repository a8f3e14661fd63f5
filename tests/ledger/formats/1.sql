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
INSERT INTO "studies" VALUES(1,'tiny-dc64996284');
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
INSERT INTO "study_user_attributes" VALUES(2,1,'design','{"points": [{"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.5, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.8, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 0}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.5, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.8, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.5, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}, {"curve": {"model": "maxent", "train_size": 40, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "experiment": "adversarial"}, "axis": "adversarial_rate", "cell": {"model": "maxent", "train_size": 40, "adversarial_rate": 0.8, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}}], "description": {"axes": ["train_size", "adversarial_rate", "affable_positive_rate", "affable_negative_rate", "model", "sampling"], "metrics": ["precision", "recall", "f1", "accuracy", "average_precision"], "objective": "average_precision", "test_sets": ["test"], "facts": ["measured_adversarial_rate", "measured_affable_positive_rate", "measured_affable_negative_rate"], "baseline_arm": "random", "notes": [], "published": [], "record": {"space": {"seeds": [0, 1, 2], "analysis": {"peak_share": 0.8, "tolerated_loss": 0.02}, "resources": {"cpus": 1, "gpus": null, "ranks": 1}, "checkpoint_seconds": 600.0, "keep_models": false, "retries": 3, "task": {"kind": "table", "train": "rows.csv", "validation": null, "test": {}, "positive": "yes", "text": [], "label": null, "pair_id": null, "generator": null, "validation_share": 0.1, "test_share": 0.2, "encoding": null}, "learner": {"kind": "maxent", "ngrams": 2, "prior_variance": 1.0}, "models": {}, "near": {"epsilon": 0.25, "words": "tokens", "keep_case": false}, "objective": "average_precision", "baseline": {"train_size": 40, "positive_share": 0.5, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0}, "mode": "grid", "experiments": {"adversarial": {"adversarial_rate": [0.0, 0.5, 0.8], "affable_positive_rate": null, "affable_negative_rate": null, "train_size": null, "model": null, "arms": null, "arm_rate": 0.1}}, "search": null, "published": []}, "versions": {"nearpair": "0.1.0", "torch": "2.13.0+cpu", "transformers": "5.27.1", "accelerate": "1.16.0", "ray": "2.61.0", "optuna": "5.1.0", "scikit-learn": "1.9.1", "numpy": "2.4.6", "rapidfuzz": "4.0.1"}, "fingerprints": {"study": "dc64996284fb9970bcbc11a0742a0c26f4461522414c759005f8ee3f3e6ed3a3", "pool": "6e4a298f3f2c2223b853c8ad73f41becc10a1ff397ecb048d0de2870eb7fa60b", "validation": "1c96f349a54fde1ee79a56f4efa3c082260e655394c84233c230decf3590e1c9", "tests": {"test": "d8b5ce9cd52151a7ea2ac5417d40ad5d5d1a042fcaa07b5986501a58d672326e"}, "models": {"maxent": "a0460997f11f2c920598c96666d89e94201ee57cf216e06bc5f4c45030d6a78c"}}, "datasets": [{"name": "training", "rows": 40, "positive_share": 0.5}, {"name": "validation", "rows": 36, "positive_share": 0.3333333333333333}, {"name": "test", "rows": 72, "positive_share": 0.3333333333333333}], "command": "study launch tiny.yaml"}}}');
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
INSERT INTO "trial_intermediate_values" VALUES(1,1,1,8.38016381766381823759e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(2,2,1,7.30336534474465559618e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(3,3,1,7.10704203204203244226e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(4,4,1,0.71915401426271,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(5,5,1,8.12141670692838824052e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(6,6,1,8.11088030846095597858e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(7,7,1,7.02702505827505929936e-01,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(8,8,1,0.770431681467432,'FINITE');
INSERT INTO "trial_intermediate_values" VALUES(9,9,1,7.63161763564989437114e-01,'FINITE');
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
INSERT INTO "trial_params" VALUES(3,1,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(4,1,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(5,1,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(6,2,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(7,2,'adversarial_rate',0.5,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(8,2,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(9,2,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(10,2,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(11,3,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(12,3,'adversarial_rate',0.8,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(13,3,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(14,3,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(15,3,'seed',0.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(16,4,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(17,4,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(18,4,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(19,4,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(20,4,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(21,5,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(22,5,'adversarial_rate',0.5,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(23,5,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(24,5,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(25,5,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(26,6,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(27,6,'adversarial_rate',0.8,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(28,6,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(29,6,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(30,6,'seed',1.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(31,7,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(32,7,'adversarial_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(33,7,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(34,7,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(35,7,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(36,8,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(37,8,'adversarial_rate',0.5,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(38,8,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(39,8,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(40,8,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
INSERT INTO "trial_params" VALUES(41,9,'train_size',40.0,'{"name": "IntDistribution", "attributes": {"log": true, "step": 1, "low": 40, "high": 40}}');
INSERT INTO "trial_params" VALUES(42,9,'adversarial_rate',0.8,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(43,9,'affable_positive_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(44,9,'affable_negative_rate',0.0,'{"name": "FloatDistribution", "attributes": {"step": null, "low": 0.0, "high": 1.0, "log": false}}');
INSERT INTO "trial_params" VALUES(45,9,'seed',2.0,'{"name": "IntDistribution", "attributes": {"log": false, "step": 1, "low": 0, "high": 2}}');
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
INSERT INTO "trial_user_attributes" VALUES(11,1,'seconds','7.356');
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
INSERT INTO "trial_user_attributes" VALUES(22,2,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(23,2,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(24,2,'seconds','7.625');
INSERT INTO "trial_user_attributes" VALUES(25,2,'test/precision','0.64');
INSERT INTO "trial_user_attributes" VALUES(26,2,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(27,2,'test/f1','0.6530612244897959');
INSERT INTO "trial_user_attributes" VALUES(28,2,'test/accuracy','0.7638888888888888');
INSERT INTO "trial_user_attributes" VALUES(29,2,'test/average_precision','0.63935281626136');
INSERT INTO "trial_user_attributes" VALUES(30,2,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(31,4,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(32,4,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(33,4,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(34,4,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(35,3,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(36,3,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(37,3,'seconds','0.267');
INSERT INTO "trial_user_attributes" VALUES(38,3,'test/precision','0.5517241379310345');
INSERT INTO "trial_user_attributes" VALUES(39,3,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(40,3,'test/f1','0.6037735849056604');
INSERT INTO "trial_user_attributes" VALUES(41,3,'test/accuracy','0.7083333333333334');
INSERT INTO "trial_user_attributes" VALUES(42,3,'test/average_precision','0.6407541588577212');
INSERT INTO "trial_user_attributes" VALUES(43,3,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(44,5,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.5, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(45,5,'measured_adversarial_rate','0.5');
INSERT INTO "trial_user_attributes" VALUES(46,5,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(47,5,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(48,4,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(49,4,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(50,4,'seconds','1.165');
INSERT INTO "trial_user_attributes" VALUES(51,4,'test/precision','0.6363636363636364');
INSERT INTO "trial_user_attributes" VALUES(52,4,'test/recall','0.5833333333333334');
INSERT INTO "trial_user_attributes" VALUES(53,4,'test/f1','0.6086956521739131');
INSERT INTO "trial_user_attributes" VALUES(54,4,'test/accuracy','0.75');
INSERT INTO "trial_user_attributes" VALUES(55,4,'test/average_precision','0.5626768708794994');
INSERT INTO "trial_user_attributes" VALUES(56,4,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(57,6,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.8, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 1}');
INSERT INTO "trial_user_attributes" VALUES(58,6,'measured_adversarial_rate','0.8');
INSERT INTO "trial_user_attributes" VALUES(59,6,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(60,6,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(61,5,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(62,5,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(63,5,'seconds','0.395');
INSERT INTO "trial_user_attributes" VALUES(64,5,'test/precision','0.64');
INSERT INTO "trial_user_attributes" VALUES(65,5,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(66,5,'test/f1','0.6530612244897959');
INSERT INTO "trial_user_attributes" VALUES(67,5,'test/accuracy','0.7638888888888888');
INSERT INTO "trial_user_attributes" VALUES(68,5,'test/average_precision','0.5716254838006285');
INSERT INTO "trial_user_attributes" VALUES(69,5,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(70,7,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.0, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(71,7,'measured_adversarial_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(72,7,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(73,7,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(74,6,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(75,6,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(76,6,'seconds','0.327');
INSERT INTO "trial_user_attributes" VALUES(77,6,'test/precision','0.5925925925925926');
INSERT INTO "trial_user_attributes" VALUES(78,6,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(79,6,'test/f1','0.6274509803921569');
INSERT INTO "trial_user_attributes" VALUES(80,6,'test/accuracy','0.7361111111111112');
INSERT INTO "trial_user_attributes" VALUES(81,6,'test/average_precision','0.6135583728754145');
INSERT INTO "trial_user_attributes" VALUES(82,6,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(83,8,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.5, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(84,8,'measured_adversarial_rate','0.5');
INSERT INTO "trial_user_attributes" VALUES(85,8,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(86,8,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(87,7,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(88,7,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(89,7,'seconds','0.295');
INSERT INTO "trial_user_attributes" VALUES(90,7,'test/precision','0.45454545454545453');
INSERT INTO "trial_user_attributes" VALUES(91,7,'test/recall','0.625');
INSERT INTO "trial_user_attributes" VALUES(92,7,'test/f1','0.5263157894736842');
INSERT INTO "trial_user_attributes" VALUES(93,7,'test/accuracy','0.625');
INSERT INTO "trial_user_attributes" VALUES(94,7,'test/average_precision','0.6718918349522471');
INSERT INTO "trial_user_attributes" VALUES(95,7,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(96,9,'cell','{"model": "maxent", "train_size": 40, "adversarial_rate": 0.8, "affable_positive_rate": 0.0, "affable_negative_rate": 0.0, "seed": 2}');
INSERT INTO "trial_user_attributes" VALUES(97,9,'measured_adversarial_rate','0.8');
INSERT INTO "trial_user_attributes" VALUES(98,9,'measured_affable_positive_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(99,9,'measured_affable_negative_rate','0.0');
INSERT INTO "trial_user_attributes" VALUES(100,8,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(101,8,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(102,8,'seconds','0.359');
INSERT INTO "trial_user_attributes" VALUES(103,8,'test/precision','0.5');
INSERT INTO "trial_user_attributes" VALUES(104,8,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(105,8,'test/f1','0.5714285714285714');
INSERT INTO "trial_user_attributes" VALUES(106,8,'test/accuracy','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(107,8,'test/average_precision','0.6858312277424956');
INSERT INTO "trial_user_attributes" VALUES(108,8,'test/collapsed','false');
INSERT INTO "trial_user_attributes" VALUES(109,9,'epochs','1');
INSERT INTO "trial_user_attributes" VALUES(110,9,'best_epoch','1');
INSERT INTO "trial_user_attributes" VALUES(111,9,'seconds','0.201');
INSERT INTO "trial_user_attributes" VALUES(112,9,'test/precision','0.47058823529411764');
INSERT INTO "trial_user_attributes" VALUES(113,9,'test/recall','0.6666666666666666');
INSERT INTO "trial_user_attributes" VALUES(114,9,'test/f1','0.5517241379310345');
INSERT INTO "trial_user_attributes" VALUES(115,9,'test/accuracy','0.6388888888888888');
INSERT INTO "trial_user_attributes" VALUES(116,9,'test/average_precision','0.6894758124373157');
INSERT INTO "trial_user_attributes" VALUES(117,9,'test/collapsed','false');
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
INSERT INTO "trial_values" VALUES(1,1,0,8.38016381766381823759e-01,'FINITE');
INSERT INTO "trial_values" VALUES(2,2,0,7.30336534474465559618e-01,'FINITE');
INSERT INTO "trial_values" VALUES(3,3,0,7.10704203204203244226e-01,'FINITE');
INSERT INTO "trial_values" VALUES(4,4,0,0.71915401426271,'FINITE');
INSERT INTO "trial_values" VALUES(5,5,0,8.12141670692838824052e-01,'FINITE');
INSERT INTO "trial_values" VALUES(6,6,0,8.11088030846095597858e-01,'FINITE');
INSERT INTO "trial_values" VALUES(7,7,0,7.02702505827505929936e-01,'FINITE');
INSERT INTO "trial_values" VALUES(8,8,0,0.770431681467432,'FINITE');
INSERT INTO "trial_values" VALUES(9,9,0,7.63161763564989437114e-01,'FINITE');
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
INSERT INTO "trials" VALUES(1,0,1,'COMPLETE','2026-12-25 13:24:50.542634','2026-12-25 13:25:17.203881');
INSERT INTO "trials" VALUES(2,1,1,'COMPLETE','2026-12-25 13:24:50.786253','2026-12-25 13:25:17.480976');
INSERT INTO "trials" VALUES(3,2,1,'COMPLETE','2026-12-25 13:25:17.219271','2026-12-25 13:25:17.947461');
INSERT INTO "trials" VALUES(4,3,1,'COMPLETE','2026-12-25 13:25:17.499567','2026-12-25 13:25:18.986686');
INSERT INTO "trials" VALUES(5,4,1,'COMPLETE','2026-12-25 13:25:18.600119','2026-12-25 13:25:19.341987');
INSERT INTO "trials" VALUES(6,5,1,'COMPLETE','2026-12-25 13:25:19.008923','2026-12-25 13:25:19.620226');
INSERT INTO "trials" VALUES(7,6,1,'COMPLETE','2026-12-25 13:25:19.358877','2026-12-25 13:25:20.833628');
INSERT INTO "trials" VALUES(8,7,1,'COMPLETE','2026-12-25 13:25:20.153407','2026-12-25 13:25:21.228565');
INSERT INTO "trials" VALUES(9,8,1,'COMPLETE','2026-12-25 13:25:20.873911','2026-12-25 13:25:21.680394');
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
