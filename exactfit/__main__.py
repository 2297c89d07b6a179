from exactfit.cli import main

main()
