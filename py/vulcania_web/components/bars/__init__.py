"""Showing and entering damage bars."""
