/* Threads and locks. */
#ifndef TMXI_BASE_OS_THREAD_H
#define TMXI_BASE_OS_THREAD_H

#include <stddef.h>

typedef struct tmxi_thread tmxi_thread;

/* Calls `run` on a new thread. NULL if the system has none to give. */
tmxi_thread *tmxi_thread_start(void (*run)(void *user), void *user);

/* Waits for the thread's end, and frees it. */
void tmxi_thread_join(tmxi_thread *thread);

/* A lock with one condition to wait on. A thread must not take a lock that it holds. */
typedef struct tmxi_lock tmxi_lock;

tmxi_lock *tmxi_lock_new(void); /* NULL when memory is out. */
void tmxi_lock_free(tmxi_lock *lock);
void tmxi_lock_take(tmxi_lock *lock);
void tmxi_lock_release(tmxi_lock *lock);

/* Releases the lock, sleeps and takes it again. It may wake for no reason, so call it in a loop. */
void tmxi_lock_wait(tmxi_lock *lock);
void tmxi_lock_wake_all(tmxi_lock *lock);

/* The cores that this process may run on; at least 1. */
size_t tmxi_core_count(void);

#endif
