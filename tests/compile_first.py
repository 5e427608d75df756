"""Compile the bots once, so that parallel test workers and the servers they start do not each do it."""

from ttrai_bots import create_bot, list_bots

if __name__ == "__main__":
    for info in list_bots():
        create_bot(info.name, info.game).prepare()
