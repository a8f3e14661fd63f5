# Wellner (2005): does re-labelling k noisy training instances improve a gene normaliser, and does a tagger's gate help?
# The paper's corpus, BioCreative Task 1B, needs registration; docs/genes.md describes the substitutes and their layout.
task:
  kind: genes
  organisms:                      # paths start from the data folder
    human: {folder: genenorm/human, lexicon: genenorm/lexicons/entrezGeneLexicon.list.gz}
    mouse: {folder: genenorm/mouse, lexicon: genenorm/lexicons/Mus_musculus.gene_info.gz}
  tagger: genenorm/tagger
  system: paper                   # or extended
  prior_variance: 0.1
seeds: 5
experiments:                      # unless it lists fewer, each runs all three methods, with and without the tagger
  human: {organism: human, k: [0, 2500, 5000, 10000, 20000, 40000, 60000]}
  mouse: {organism: mouse, k: [0, 500, 1000, 2000, 4000, 8000, 12000]}
  incremental: {organism: mouse, schedule: incremental, step: 500, k: [0, 1000, 2000, 4000, 8000, 12000]}
profiles:
  paper:
  quick:
    task: {train_size: 800}
    seeds: 3
    experiments:
      human: {k: [0, 1000, 2000, 4000, 8000]}
      mouse: {k: [0, 1000, 2000, 4000, 8000]}
      incremental: {method: self-training, step: 1000, k: [0, 1000, 2000, 4000, 8000]}
