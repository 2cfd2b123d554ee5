"""The application: command line, REPL, storytellers, endpoint client, store and exports."""
