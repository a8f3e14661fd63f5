"""An audit's page, advice and terminal text."""
