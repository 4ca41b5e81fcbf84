"""What augmentation knows of English in general, and of no domain in particular."""
