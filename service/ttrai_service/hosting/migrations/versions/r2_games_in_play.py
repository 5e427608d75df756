"""Whether each game is over, and who created it, so that the limit counts games in play and is shared."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    # Only a replay tells whether an older game is over, so that is left unknown here and settled later.
    op.add_column("games", sa.Column("finished", sa.Boolean))
    op.add_column("games", sa.Column("creator", sa.String(32)))
    op.create_index("ix_games_in_play", "games", ["finished", "changed_at", "creator"])
