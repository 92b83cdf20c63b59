"""Use Neo4j Browser as a person does, and read what it draws."""

from dataclasses import dataclass, field

from playwright.sync_api import Page, expect

PATIENCE = 90_000  # milliseconds

_PICTURE = """frame => ({
  nodes: [...frame.querySelectorAll('g.node')].map(node => ({
    caption: [...node.querySelectorAll('text')].map(line => line.textContent.trim()).join(' '),
    labels: node.__data__.labels,
    color: node.querySelector('circle.b-outline').getAttribute('fill'),
    border: node.querySelector('circle.b-outline').getAttribute('stroke'),
  })),
  links: [...frame.querySelectorAll('g.relationship')].map(link => ({
    type: link.__data__.type,
    color: link.querySelector('path.b-outline').getAttribute('fill'),
  })),
})"""


@dataclass
class Picture:
    nodes: list
    links: list
    text: str

    def captions(self, label):
        return {node["caption"] for node in self.nodes if label in node["labels"]}


@dataclass
class Tab:
    page: Page
    addresses: list = field(default_factory=list)
    errors: list = field(default_factory=list)

    def __post_init__(self):
        self.page.set_default_timeout(PATIENCE)
        self.page.on("requestfinished", lambda request: self.addresses.append(request.url))
        self.page.on("requestfailed", self._failed)
        self.page.on("websocket", lambda socket: self.addresses.append(socket.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _failed(self, request):
        # A request that the page's own policy forbids is never sent. Any other failure was.
        if request.failure != "csp":
            self.addresses.append(request.url)

    @property
    def frame(self):
        """The newest result."""
        return self.page.get_by_test_id("frame").first

    @property
    def form(self):
        return self.page.locator("form.atlas-draw")

    def log_in(self, address, password):
        self.page.goto(address)
        expect(self.page.get_by_test_id("password")).to_be_focused(timeout=PATIENCE)
        self.page.keyboard.insert_text(password)
        self.page.keyboard.press("Enter")
        self.form.wait_for()

    def turn_to(self, slide):
        self.page.get_by_test_id(f"pagination-{slide}").click()

    def draw(self, **values):
        """Fill in the slide's form, press its button, and return the result."""
        for name, value in values.items():
            self.form.locator(f"[name={name}]").fill(str(value))
        self.frame.evaluate("frame => frame.dataset.old = true")
        self.form.get_by_role("button", name="Draw").click()
        self.frame.and_(self.page.locator(":not([data-old])")).wait_for()
        return self.picture()

    def picture(self):
        self.frame.locator("g.node, table, [data-testid=cypherFrameErrorMessage]").first.wait_for()
        return Picture(**self.frame.evaluate(_PICTURE), text=self.frame.inner_text())
