"""What a character does from their sheet."""
