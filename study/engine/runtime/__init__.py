"""Ray: the cluster, its workers, their ranks and their checkpoints. Nothing else imports it."""
