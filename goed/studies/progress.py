"""Progress bars with the time left, in a terminal, a notebook or a log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console

LOG_STEP = 0.1


@contextmanager
def bars(shown: bool = True) -> Iterator[Callable[[str, float], None]]:
    """Yield `advance(task, share done)`. A log or a notebook gets a line for each tenth."""
    console = Console(stderr=True, quiet=not shown)
    live = console.is_terminal and not console.is_jupyter
    left = progress.TimeRemainingColumn()
    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        left,
        progress.TextColumn("left"),
    )
    tasks: dict[str, progress.TaskID] = {}
    with progress.Progress(
        *columns, console=console, transient=True, disable=not (live and shown)
    ) as bar:

        def advance(name: str, share: float) -> None:
            if name not in tasks:
                tasks[name] = bar.add_task(name, total=1)
            task = bar.tasks[tasks[name]]
            new_tenth = share // LOG_STEP > task.completed // LOG_STEP
            bar.update(task.id, completed=share)
            if not live and new_tenth and (task.time_remaining or 0) > 5:
                console.print(f"{name}: {share:.0%}, {left.render(task)} left", markup=False)

        yield advance
