"""`ttrai prepare`."""

import click


@click.command()
def command() -> None:
    """Compile the bots now, so that no later start has to.

    The code goes to TTRAI_CACHE_DIR, or to your cache folder. It suits every processor of this one's family,
    so the folder can be copied to other machines that have the same versions of ttrai, Python and Numba.
    """
    from ttrai_bots.compiled.family import compile_for_family, processor_family

    compile_for_family()
    from ttrai_bots import list_bots
    from ttrai_bots.compiled import cache
    from ttrai_service.warm_up import warm_up

    warm_up(list_bots())
    if cache.unsaved:
        raise click.ClickException(f"cannot write to {cache.cache_folder()}: {cache.unsaved[0].strerror}")
    click.echo(f"The bots are compiled for {processor_family()} processors, in {cache.cache_folder()}")
