"""A django-oscar shop of invented products. Run in an empty folder, it prints its port and serves until it is ended."""

import random
from decimal import Decimal
from itertools import product
from typing import NamedTuple

BRANDS = ("Acme", "Borel", "Cato", "Dunmore", "Elva")
KINDS = ("Electric Kettle", "Digital Camera", "Desk Lamp", "Toaster", "Hair Dryer", "Backpack")


class Goods(NamedTuple):
    title: str
    price: Decimal
    stock: int
    scores: tuple


def catalogue():
    chance = random.Random(7)
    goods = [
        Goods(
            f"{brand} {kind[0]}{kind[-1].upper()}{series}0 {kind}",
            Decimal(chance.randrange(4500, 9000)) / 100,
            chance.choice((0, 3, 8, 20)),
            tuple(chance.choice((2, 3, 3, 4)) for _ in range(chance.randrange(3))),
        )
        for brand, kind, series in product(BRANDS, KINDS, range(11, 19))
    ]
    # Two full pages of kettles, because Oscar's Whoosh backend can lose a row of a last page that is not full.
    return [*goods[3:], BEST, SOLD_OUT, ACCESSORY]


BEST = Goods("Elva Q700 Electric Kettle", Decimal("39.95"), 5, (5, 5, 5, 5, 5))
SOLD_OUT = Goods("Cato Q900 Electric Kettle", Decimal("19.95"), 0, (5, 5, 5, 5, 5))
ACCESSORY = Goods("Electric Kettle Filter", Decimal("4.95"), 9, (5, 5, 5))
OPINIONS = {
    2: "It stopped working after a month.",
    3: "It does the job, but the finish is cheap.",
    4: "Works well and was easy to set up.",
    5: "Excellent: quick, quiet and very well made.",
}

urlpatterns = []


def configure():
    import django
    import oscar
    import oscar.defaults
    from django.conf import settings

    apps = [*oscar.INSTALLED_APPS, "sorl.thumbnail"]
    processors = [
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
        "oscar.apps.search.context_processors.search_form",
        "oscar.core.context_processors.metadata",
    ]
    usual = {name: value for name, value in vars(oscar.defaults).items() if name.startswith("OSCAR_")}
    settings.configure(
        **usual | {"OSCAR_DEFAULT_CURRENCY": "USD"},
        SECRET_KEY="test",
        ALLOWED_HOSTS=["127.0.0.1"],
        SITE_ID=1,
        ROOT_URLCONF=__name__,
        STATIC_URL="/static/",
        MEDIA_URL="/media/",
        MEDIA_ROOT="media",
        DEFAULT_AUTO_FIELD="django.db.models.AutoField",
        INSTALLED_APPS=apps,
        MIGRATION_MODULES=NoMigrations(),
        DATABASES={
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": "db",
                "OPTIONS": {"timeout": 60, "init_command": "PRAGMA synchronous=OFF"},
            }
        },
        HAYSTACK_CONNECTIONS={"default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": "index"}},
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "oscar.apps.basket.middleware.BasketMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": processors},
            }
        ],
    )
    django.setup()


class NoMigrations(dict):
    """Tables made straight from the models take a tenth of the time."""

    def __contains__(self, app):
        return True

    def __missing__(self, app):
        return None


def stock_the_shop():
    from django.apps import apps
    from django.core.management import call_command
    from django.utils.text import slugify

    call_command("migrate", run_syncdb=True, verbosity=0)
    Product, Stock, Review = map(apps.get_model, ("catalogue.Product", "partner.StockRecord", "reviews.ProductReview"))
    kind = apps.get_model("catalogue.ProductClass").objects.create(name="Goods")
    partner = apps.get_model("partner.Partner").objects.create(name="Warehouse")
    products, stock, reviews = [], [], []
    for number, goods in enumerate(catalogue(), start=1):
        rating = sum(goods.scores) / len(goods.scores) if goods.scores else None
        products.append(
            Product(id=number, title=goods.title, slug=slugify(goods.title), product_class=kind, rating=rating)
        )
        stock.append(
            Stock(product_id=number, partner=partner, partner_sku=number, price=goods.price, num_in_stock=goods.stock)
        )
        reviews += [
            Review(
                product_id=number,
                score=score,
                title="My view",
                body=OPINIONS[score],
                name=f"Buyer {n}",
                status=Review.APPROVED,
            )
            for n, score in enumerate(goods.scores)
        ]
    for model, rows in ((Product, products), (Stock, stock), (Review, reviews)):
        model.objects.bulk_create(rows)
    call_command("update_index", verbosity=0)


def serve():
    from django.apps import apps
    from django.core.servers.basehttp import run
    from django.core.wsgi import get_wsgi_application
    from django.urls import include, path

    urlpatterns.append(path("", include(apps.get_app_config("oscar").urls[0])))
    run("127.0.0.1", 0, get_wsgi_application(), threading=True, on_bind=lambda port: print(port, flush=True))


if __name__ == "__main__":
    configure()
    stock_the_shop()
    serve()
