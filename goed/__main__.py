from goed.cli import main

main(prog_name="goed")
