"""Lists for tables that are too big to count."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ORDER_VAR, PAGE_VAR, ChangeList
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

LAST_PAGE = 10_000


class UncountedList(ChangeList):
    """Reads one row beyond the page, to learn whether there is another."""

    def get_ordering(self, request: HttpRequest, queryset: Any) -> Any:
        self.params.pop(ORDER_VAR, None)
        return super().get_ordering(request, queryset)

    def get_results(self, request: HttpRequest) -> None:
        if not 1 <= self.page_num <= LAST_PAGE:
            raise IncorrectLookupParameters
        size = self.list_per_page
        rows: Any = list(self.queryset[(self.page_num - 1) * size : self.page_num * size + 1])
        self.result_list = rows[:size]
        self.result_count = self.full_result_count = len(self.result_list)
        self.show_admin_actions = True
        self.show_full_result_count = self.can_show_all = self.multi_page = False
        self.previous_page = self.page_num > 1 and self._page(-1)
        self.next_page = len(rows) > size and self._page(+1)

    def _page(self, step: int) -> str:
        return self.get_query_string({PAGE_VAR: self.page_num + step})


class BigTableAdmin(admin.ModelAdmin[Any]):
    """A read-only list in one indexed order, filtered only by `list_filter` and `lookups`."""

    change_list_template = "admin/uncounted_list.html"
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    lookups: tuple[str, ...] = ()

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[ChangeList]:
        return UncountedList

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would filter on any column, which answers yes-or-no questions about a secret.
        filters = (
            f"{each}__exact" if isinstance(each, str) else getattr(each, "parameter_name", None)
            for each in self.list_filter
        )
        return lookup in (*self.lookups, *filters) and "\x00" not in str(value)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def link(model: str, pk: object, words: object) -> str:
    return format_html('<a href="{}">{}</a>', reverse(f"admin:{model}_change", args=[pk]), words)
