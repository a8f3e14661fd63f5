"""Keyword And-Or detection: PubMed text labelled by a rule, so that samples and near pairs cost nothing."""
