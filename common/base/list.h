/* A doubly linked list whose nodes live inside its items, so that adding one allocates nothing and
 * removing one takes no search. A zeroed List is empty. It does not own its items, and must
 * not move while it has any. */
#pragma once

#include <stddef.h>

typedef struct List List;
typedef struct ListNode ListNode;

/* An item has one for each list that it can be in. */
struct ListNode {
    ListNode *previous, *next;
    void *item;
    List *list; /* NULL while it is in none */
};

struct List {
    ListNode *first, *last;
    int count;
};

static inline void list_append(List *list, ListNode *node, void *item)
{
    *node = (ListNode){.previous = list->last, .item = item, .list = list};
    *(list->last ? &list->last->next : &list->first) = node;
    list->last = node;
    list->count++;
}

/* Does nothing to a node that is in no list. */
static inline void list_remove(ListNode *node)
{
    List *list = node->list;
    if (!list)
        return;
    *(node->previous ? &node->previous->next : &list->first) = node->next;
    *(node->next ? &node->next->previous : &list->last) = node->previous;
    *node = (ListNode){0};
    list->count--;
}

/* Each gives an item, or NULL past the end. */
static inline void *list_item(const ListNode *node)
{
    return node ? node->item : NULL;
}

static inline void *list_first(const List *list)
{
    return list_item(list->first);
}

/* Declares `name` as each `Type` in turn, whose node is its member `node`. The body may remove or
 * free that item, but no other. */
#define LIST_EACH(Type, name, list, node)                                                          \
    for (Type *name = list_first(list), *name##_next; /* NOLINT(bugprone-macro-parentheses) */     \
         (name) && (name##_next = list_item((name)->node.next), 1); (name) = name##_next)
