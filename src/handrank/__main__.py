from handrank.cli import run

run()
