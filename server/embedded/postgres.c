/* The embedded PostgreSQL: initdb, then the server itself. */
#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include "embedded/engine.h"
#include "postgres/connection.h"
#include "support/file.h"
#include "support/memory.h"

#define MAX_BACKEND_BYTES 2000000000

#ifdef __linux__
/* Under /root, `nobody` cannot reach PostgreSQL's own files, and they cannot be moved, since they
 * hold their path. So keep one of root's capabilities across exec: the one to read, or where that
 * is withheld, as in Docker, the one to pass file permissions. */
static bool keep_file_access(void) {
    int capability =
        prctl(PR_CAPBSET_READ, CAP_DAC_READ_SEARCH) == 1 ? CAP_DAC_READ_SEARCH : CAP_DAC_OVERRIDE;
    unsigned kept = 1U << capability, needed = kept | 1U << CAP_SETPCAP;
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[2] = {
        {.effective = needed, .permitted = needed, .inheritable = kept}};
    return syscall(SYS_capset, &header, sets) == 0 &&
           prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP) == 0 && /* or access() ignores it */
           prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, capability, 0, 0) == 0;
}
#else
static bool keep_file_access(void) { return false; }
#endif

/* PostgreSQL refuses to run as root. */
static bool leave_root(const Engine *engine, Failure *failure) {
    if (geteuid() != 0) return true;
#ifdef __linux__
    prctl(PR_SET_KEEPCAPS, 1); /* exec drops them, unless keep_file_access is called */
#endif
    const struct passwd *user = getpwnam("nobody");
    if (!user || chown(".", user->pw_uid, user->pw_gid) != 0 || setgroups(0, NULL) != 0 ||
        setgid(user->pw_gid) != 0 || setuid(user->pw_uid) != 0)
        return failed(failure, EXIT_SERVER_FAILED,
                      "cannot change from root to the user nobody; run as an ordinary user");
    if (access(engine->program, X_OK) == 0 && access(engine->folder, X_OK) == 0) return true;
    return keep_file_access() ||
           failed(failure, EXIT_SERVER_FAILED,
                  "the user nobody cannot reach %s or %s; run as an ordinary user", engine->program,
                  engine->folder);
}

static void initialise(const Engine *engine, Failure *failure) {
    if (!leave_root(engine, failure) ||
        !write_private_file("password", engine->passwords[ROLE_ADMIN], failure))
        return;
    int folder_length = (int)(strrchr(engine->program, '/') - engine->program);
    char *initdb = format_string("%.*s/initdb", folder_length, engine->program);
    execute_engine(engine,
                   (const char *[]){initdb, "--pgdata=data", "--username=postgres",
                                    "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8",
                                    "--locale=C", "--locale-provider=builtin",
                                    "--builtin-locale=C.UTF-8", "--no-sync", NULL},
                   failure);
    free(initdb);
}

static void run(const Engine *engine, Failure *failure) {
    if (!leave_root(engine, failure)) return;
    /* PostgreSQL has no limit of its own, and a short query can ask for all of the memory. */
    setrlimit(RLIMIT_DATA, &(struct rlimit){MAX_BACKEND_BYTES, MAX_BACKEND_BYTES});
    char *port = format_string("--port=%d", engine->port);
    execute_engine(
        engine,
        (const char *[]){engine->program, "-D", "data", port, "--listen_addresses=127.0.0.1",
                         "--unix_socket_directories=", "--timezone=UTC", "--fsync=off", "--jit=off",
                         "--max_connections=200", "--log_min_messages=fatal",
                         /* Files in the data folder, where a kill cannot strand them. */
                         "--dynamic_shared_memory_type=mmap", NULL},
        failure);
    free(port);
}

static bool finish_starting(const Engine *engine, Failure *failure) {
    Failure not_yet;
    PGconn *connection = postgres_connect(engine->urls[ROLE_ADMIN], &not_yet);
    if (!connection) return false;
    /* The reader sees past row security, as the copy in ClickHouse does. */
    char *roles = format_string("CREATE ROLE owner LOGIN PASSWORD '%s';"
                                "ALTER DATABASE postgres OWNER TO owner;"
                                "GRANT SET ON PARAMETER session_replication_role TO owner;"
                                "CREATE ROLE reader LOGIN BYPASSRLS PASSWORD '%s';"
                                "GRANT pg_read_all_data TO reader;"
                                "ALTER ROLE reader SET default_transaction_read_only = on",
                                engine->passwords[ROLE_OWNER], engine->passwords[ROLE_READER]);
    bool ok = postgres_execute(connection, roles, failure);
    free(roles);
    PQfinish(connection);
    return ok;
}

const EngineKind postgres_engine = {"PostgreSQL", SIGQUIT, initialise, run, finish_starting};
