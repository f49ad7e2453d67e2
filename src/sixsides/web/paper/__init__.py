"""Worksheets and blank boards, to print."""
