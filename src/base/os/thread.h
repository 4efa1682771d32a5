/* Threads and locks. */
#pragma once

#include <stddef.h>

typedef struct tmxi_thread tmxi_thread;

/* Calls `run` on a new thread. NULL if the system cannot start one. */
tmxi_thread *tmxi_thread_start(void (*run)(void *user), void *user);

/* Waits for the thread's end, and frees it. */
void tmxi_thread_join(tmxi_thread *thread);

/* A mutex with one condition variable. It is not recursive. */
typedef struct tmxi_lock tmxi_lock;

tmxi_lock *tmxi_lock_new(void); /* NULL when out of memory. */
void tmxi_lock_free(tmxi_lock *lock);
void tmxi_lock_take(tmxi_lock *lock);
void tmxi_lock_release(tmxi_lock *lock);

/* Releases the lock, sleeps and takes it again. Wake-ups may be spurious, so call it in a loop. */
void tmxi_lock_wait(tmxi_lock *lock);
void tmxi_lock_wake_all(tmxi_lock *lock);

/* The cores that this process may run on; at least 1. */
size_t tmxi_core_count(void);
