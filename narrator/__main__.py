import sys
from pathlib import Path

if __name__ == "__main__":
    # `python -m` searches the current folder first, where a player's own engine.py or prompts.py would hide ours.
    if not sys.flags.safe_path and Path(sys.path[0]) != Path(__file__).parent.parent:
        del sys.path[0]
    from narrator.front.cli import main

    main()
