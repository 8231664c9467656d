"""The launcher's messages. An ordinary start prints none, and so does not load the catalog."""


def tr(key: str, /, **values: object) -> str:
    from gm_assistant.text import catalog

    with catalog.speaking(catalog.system_language()):
        return catalog.tr(key, **values)
