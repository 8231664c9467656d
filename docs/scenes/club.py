"""The Anima Tactics demo away from the table: a party, and a card on a sheet."""

from docs.studio import demo, save

_TYPED = {
    "en": (("The Drowned", "bell", "bride", "eel"), ("Night watch", "orsa", "wick", "tamsin", "anvil")),
    "ru": (("Утопшие", "звон", "невеста", "угорь"), ("Ночной дозор", "орса", "вика", "тамсин", "наков")),
}
_PASSIVE = {"en": "Hide of Oak", "ru": "Дубовая шкура"}


def take(language: str) -> None:
    app = demo("anima")
    app.window.resize(1180, 660)
    app.keys("Ctrl+8")
    for party in _TYPED[language]:
        app.keys("Ctrl+N")
        for line in party:
            app.type(line)
            app.keys("Enter")
    save(app.window, "party", language)

    app.workspace.go("roster", app.campaign.roster.entries()[0].id)
    app.activate()
    cards = app.screen.editor.record.parts["cards"]
    app.click(cards.add_button)
    app.type(_PASSIVE[language])
    app.click(cards.form.parts["clauses"].add_button)
    app.keys("Tab Down Down Down Tab 2")
    app.workspace.flush()
    app.activate()
    save(app.window, "card", language)
    app.close()
