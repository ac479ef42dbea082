"""The subcommands of `tensorglot`."""
