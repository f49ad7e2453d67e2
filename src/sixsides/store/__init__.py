"""The database: its tables, migrations and transactions, and word of changes between processes."""
