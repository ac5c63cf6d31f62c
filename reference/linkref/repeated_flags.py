"""Keep the commands of `linkref` and `linkproof` from dropping a flag that is given twice.

Left alone, click keeps the last value: `--json a --json b` would write only `b`. An option for which several values
have a meaning says so with `multiple=True`, and its command uses them all.
"""

import copy
from collections.abc import Sequence

import click


class OneValueGroup(click.Group):
    """A group that refuses to start a command if one of its flags has two values and takes only one."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing and (option := _repeated_option(command, arguments)):
            flag = " / ".join([*option.opts, *option.secondary_opts])
            with click.Context(command, info_name=name, parent=ctx) as of_command:
                self.refuse(of_command, arguments, f"{flag} is given more than once, and takes one value.")
        return name, command, arguments

    def refuse(self, ctx: click.Context, arguments: list[str], why: str) -> None:
        ctx.fail(why)


def _repeated_option(command: click.Command, arguments: Sequence[str]) -> click.Option | None:
    """Read the arguments with click's own parser, as if every option collected all its values."""
    collecting = [copy.copy(param) for param in command.params]
    single = [one for one in collecting if isinstance(one, click.Option) and not (one.multiple or one.count)]
    for option in single:
        option.multiple = True
    reader = click.Command(command.name, params=collecting)
    values, _, _ = reader.make_parser(click.Context(reader, resilient_parsing=True)).parse_args(list(arguments))
    return next((option for option in single if len(set(values.get(option.name or "", ()))) > 1), None)
