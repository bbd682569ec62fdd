"""What a character owns: stacks, ammunition, gizmos, doses, companions and trade."""
