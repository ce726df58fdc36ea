"""The database and its migrations: the only user of SQLAlchemy."""
