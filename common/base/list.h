/* A doubly linked list whose links live inside its items, so that adding one allocates nothing and
 * removing one takes no search. A zeroed List is empty. It does not own its items. */
#pragma once

#include <stddef.h>

typedef struct ListLink ListLink;

/* An item has one for each list that it can be in. */
struct ListLink {
    ListLink *previous, *next;
    void *item;
};

typedef struct {
    ListLink *first, *last;
    int count;
} List;

static inline void list_append(List *list, ListLink *link, void *item)
{
    *link = (ListLink){.previous = list->last, .item = item};
    *(list->last ? &list->last->next : &list->first) = link;
    list->last = link;
    list->count++;
}

static inline void list_remove(List *list, ListLink *link)
{
    *(link->previous ? &link->previous->next : &list->first) = link->next;
    *(link->next ? &link->next->previous : &list->last) = link->previous;
    *link = (ListLink){0};
    list->count--;
}

/* Each gives an item, or NULL past the end. */
static inline void *list_item(const ListLink *link)
{
    return link ? link->item : NULL;
}

static inline void *list_first(const List *list)
{
    return list_item(list->first);
}

/* Declares `name` as each `Type` in turn, whose link is its member `link`. The body may remove or
 * free that item, but no other. */
#define LIST_EACH(Type, name, list, link)                                                          \
    for (Type *name = list_first(list), *name##_next; /* NOLINT(bugprone-macro-parentheses) */     \
         (name) && (name##_next = list_item((name)->link.next), 1); (name) = name##_next)
