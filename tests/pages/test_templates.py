"""Templates keep to the same layers as modules do, which import-linter cannot see, and keep their words apart."""

from jinja2 import meta

from vulcania_web.framework.templates import environment, template_names

LAYERS = ("framework", "components", "live", "pages")


def may_use(user: str, used: str) -> bool:
    (layer, folder, *_), (used_layer, used_folder, *_) = user.split("/"), used.split("/")
    if layer == used_layer == "pages":
        return folder == used_folder
    return LAYERS.index(used_layer) <= LAYERS.index(layer)


def test_no_template_uses_one_from_a_higher_layer_or_another_page():
    uses = [
        (name, used)
        for name in template_names()
        for used in meta.find_referenced_templates(
            environment.parse(environment.loader.get_source(environment, name)[0])
        )
        if used
    ]
    assert ("pages/characters/roster.html", "framework/ui.html") in uses
    assert [pair for pair in uses if not may_use(*pair)] == []


def test_only_the_space_beside_blocks_is_dropped():
    source = """<ul>
      <li>
        {% if true %}<b>Override</b>{% endif %}
        Brute is <i>now</i>
        <a>Prone</a>
      </li>
    </ul>"""
    html = environment.from_string(source).render()
    assert " ".join(html.split()) == "<ul><li><b>Override</b> Brute is <i>now</i> <a>Prone</a> </li></ul>"
