# Amazon reviews (Blitzer et al. 2007): does another domain help a model for kitchen reviews? The test set `test` has the
# kitchen reviews, and each other domain is scored too. Get it with `study fetch amazon-domains`.
task: {kind: table, corpus: amazon-domains, train: train.csv, test: test.csv}
axes:
  books: {kind: rows, column: domain, value: books}
  electronics: {kind: rows, column: domain, value: electronics}
objective: tuned_accuracy
baseline: {train_size: 600}
seeds: 5

experiments:
  books: {books: [0, 0.25, 0.5, 0.75, 1]}
  electronics: {electronics: [0, 0.25, 0.5, 0.75, 1]}
  growth: {train_size: [600, 1000, 1400], arms: [random, books, electronics]}

learner: {kind: embedding}
profiles:
  maxent: {learner: {kind: maxent}}   # Needs no download.
