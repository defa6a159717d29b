import sqlalchemy

from knowbase_assets.cli.launch.quick_commits import quick_commits

NORMAL, FULL = 1, 2


def test_the_log_is_written_back_once_at_the_end(tmp_path):
    engine = sqlalchemy.create_engine(f"sqlite:///{tmp_path}/a.db", poolclass=sqlalchemy.NullPool)

    def execute(statement):
        with engine.begin() as connection:
            result = connection.exec_driver_sql(statement)
            return result.scalar() if result.returns_rows else None

    with quick_commits():
        assert execute("PRAGMA synchronous") == FULL  # without a log, anything less could damage the file
        execute("PRAGMA journal_mode = WAL")
        execute("CREATE TABLE events AS SELECT 7")
        assert execute("PRAGMA synchronous") == NORMAL
        assert (tmp_path / "a.db-wal").stat().st_size
    assert not (tmp_path / "a.db-wal").exists()
    assert (execute("SELECT * FROM events"), execute("PRAGMA synchronous")) == (7, FULL)
