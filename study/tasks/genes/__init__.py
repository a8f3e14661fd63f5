"""Gene normalisation after Wellner (2005): from an abstract and a lexicon to the ids of the genes that it names."""
