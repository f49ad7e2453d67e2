"""What `import sixsides` adds to the rules. For more control, use the packages behind it."""
