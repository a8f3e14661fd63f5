# NoisyAG-News: what do crowd labels cost, beside as many errors made at random? The crowd's vote differs from AG News's
# own topic on 20% of the rows. Get it with `study fetch noisy-ag-news`.
task: {kind: table, corpus: noisy-ag-news, train: train.csv, test: test.csv, label: label}
axes:
  crowd_label: {kind: labels, column: crowd_label}
  noise: {kind: noise}
objective: tuned_macro_f1
baseline: {train_size: 1000}
seeds: 5

experiments:
  labels: {crowd_label: [0, 0.25, 0.5, 0.75, 1]}
  noise: {noise: [0, 0.1, 0.2, 0.4]}
  growth: {train_size: [1000, 1500, 2000], arms: [random, crowd_label]}

learner: {kind: embedding}
profiles:
  maxent: {learner: {kind: maxent}}   # Needs no download.
