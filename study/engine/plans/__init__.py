"""What a cell trains on."""
