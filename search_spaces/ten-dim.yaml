# Social dimensions (Møller et al. 2024): do GPT-4's rows help beside people's? They are spread evenly over nine classes
# that are very uneven in people's rows, so balance is studied too. Get it with `study fetch ten-dim`.
task: {kind: table, corpus: ten-dim, train: train.csv, test: test.csv}
axes:
  generated: {kind: rows, column: source, value: gpt-4}
  balance: {kind: balance}
objective: tuned_macro_f1
baseline: {train_size: 1500}
seeds: 5

experiments:
  generated: {generated: [0, 0.25, 0.5, 0.75, 1]}
  balance: {balance: [0, 0.1, 0.2]}   # The rarest class has too few rows to go further.
  growth: {train_size: [1500, 2250, 3000], arms: [random, generated, balance]}

learner: {kind: embedding}
profiles:
  maxent: {learner: {kind: maxent}}   # Needs no download.
