from rigform.cli.main import main

main()
