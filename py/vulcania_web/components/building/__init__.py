"""What the builder and the Growth tab share."""
