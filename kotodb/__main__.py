from kotodb.cli import main

main()
