#ifdef __linux__
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): it declares sched_getaffinity */
#elif defined(__FreeBSD__) || defined(__NetBSD__) || defined(__OpenBSD__) || defined(__DragonFly__)
#undef _XOPEN_SOURCE /* It hides _SC_NPROCESSORS_ONLN. */
#endif

#include "base/os/thread.h"

#include <stdlib.h>
#ifdef _WIN32
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#endif

#include "base/array.h"

/* As much as a main thread has on Linux. macOS and musl give a new thread far less. */
enum { STACK_SIZE = 8 << 20 };

struct tmxi_thread {
    void (*run)(void *user);
    void *user;
#ifdef _WIN32
    HANDLE handle;
#else
    pthread_t handle;
#endif
};

#ifdef _WIN32

struct tmxi_lock {
    SRWLOCK mutex;
    CONDITION_VARIABLE condition;
};

static unsigned __stdcall enter(void *user) {
    const tmxi_thread *thread = user;
    thread->run(thread->user);
    return 0;
}

static bool launch(tmxi_thread *thread) {
    thread->handle = (HANDLE)_beginthreadex(NULL, STACK_SIZE, enter, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

void tmxi_thread_join(tmxi_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

tmxi_lock *tmxi_lock_new(void) {
    tmxi_lock *lock = tmxi_allocate(1, sizeof *lock);
    if (lock) {
        InitializeSRWLock(&lock->mutex);
        InitializeConditionVariable(&lock->condition);
    }
    return lock;
}

void tmxi_lock_free(tmxi_lock *lock) {
    free(lock);
}

void tmxi_lock_take(tmxi_lock *lock) {
    AcquireSRWLockExclusive(&lock->mutex);
}

void tmxi_lock_release(tmxi_lock *lock) {
    ReleaseSRWLockExclusive(&lock->mutex);
}

void tmxi_lock_wait(tmxi_lock *lock) {
    SleepConditionVariableSRW(&lock->condition, &lock->mutex, INFINITE, 0);
}

void tmxi_lock_wake_all(tmxi_lock *lock) {
    WakeAllConditionVariable(&lock->condition);
}

size_t tmxi_core_count(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    size_t count = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present)) {
        for (; allowed; allowed &= allowed - 1) {
            count++;
        }
    }
    return count ? count : 1;
}

#else

struct tmxi_lock {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

static void *enter(void *user) {
    const tmxi_thread *thread = user;
    thread->run(thread->user);
    return NULL;
}

static bool launch(tmxi_thread *thread) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    bool ok = pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
              pthread_create(&thread->handle, &attributes, enter, thread) == 0;
    pthread_attr_destroy(&attributes);
    return ok;
}

void tmxi_thread_join(tmxi_thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

tmxi_lock *tmxi_lock_new(void) {
    tmxi_lock *lock = tmxi_allocate(1, sizeof *lock);
    if (lock && pthread_mutex_init(&lock->mutex, NULL) == 0) {
        if (pthread_cond_init(&lock->condition, NULL) == 0) {
            return lock;
        }
        pthread_mutex_destroy(&lock->mutex);
    }
    free(lock);
    return NULL;
}

void tmxi_lock_free(tmxi_lock *lock) {
    if (lock) {
        pthread_cond_destroy(&lock->condition);
        pthread_mutex_destroy(&lock->mutex);
        free(lock);
    }
}

void tmxi_lock_take(tmxi_lock *lock) {
    pthread_mutex_lock(&lock->mutex);
}

void tmxi_lock_release(tmxi_lock *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

void tmxi_lock_wait(tmxi_lock *lock) {
    pthread_cond_wait(&lock->condition, &lock->mutex);
}

void tmxi_lock_wake_all(tmxi_lock *lock) {
    pthread_cond_broadcast(&lock->condition);
}

size_t tmxi_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (size_t)CPU_COUNT(&allowed);
    }
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

#endif

tmxi_thread *tmxi_thread_start(void (*run)(void *user), void *user) {
    tmxi_thread *thread = tmxi_allocate(1, sizeof *thread);
    if (thread) {
        *thread = (tmxi_thread){.run = run, .user = user};
    }
    if (thread && !launch(thread)) {
        free(thread);
        return NULL;
    }
    return thread;
}
