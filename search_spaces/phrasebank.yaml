# Financial PhraseBank (Malo et al. 2014): can a language model's labels replace the annotators'? Each sentence has
# both, and they agree on 90% of the training rows. Get it with `study fetch phrasebank`.
task: {kind: table, corpus: phrasebank, train: train.csv, test: test.csv, label: label}
axes:
  llm_label: {kind: labels, column: llm_label}
objective: tuned_macro_f1
baseline: {train_size: 1000}
seeds: 5

experiments:
  labels: {llm_label: [0, 0.25, 0.5, 0.75, 1]}
  growth: {train_size: [1000, 1250, 1500], arms: [random, llm_label]}

learner: {kind: embedding}
profiles:
  maxent: {learner: {kind: maxent}}   # Needs no download.
