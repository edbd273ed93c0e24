from housepoker.cli import main

main()
