# GoEmotions (Demszky et al. 2020): with several labels a row, what do more rows give, and what do wrong labels cost?
# Each Reddit comment has one or more of 28 emotions. Get it with `study fetch goemotions`.
task: {kind: table, corpus: goemotions, train: train.jsonl.gz, test: test.jsonl.gz, label: labels, validation_share: 0.02}
axes:
  noise: {kind: noise}
objective: tuned_macro_f1
baseline: {train_size: 2000}
seeds: 5

experiments:
  size: {train_size: [1000, 2000, 4000, 8000]}
  noise: {noise: [0, 0.1, 0.2, 0.4]}

learner: {kind: embedding}
profiles:
  maxent: {learner: {kind: maxent}}   # Needs no download.
