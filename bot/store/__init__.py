"""The SQLite store: state, journal, outbox and files."""
