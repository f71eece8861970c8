# shellcheck shell=sh
# name-files.sh USER UID GID HOME HOST COMMAND...
# Executes the command with the text of passwd, group, hosts and nsswitch.conf on the descriptors 4 to 7. Bubblewrap
# copies them to the sandbox's /etc, so that a program can look up its own user and host, and nothing of the machine's.
user=$1 uid=$2 gid=$3 home=$4 host=$5
shift 5
unset PWD OLDPWD SHLVL
# The user appears as `nobody` where the machine does not let the supervisor map its uid.
exec "$@" 4<<PASSWD 5<<GROUP 6<<HOSTS 7<<NSSWITCH
$user:x:$uid:$gid::$home:/bin/sh
nobody:x:65534:65534::$home:/bin/sh
PASSWD
$user:x:$gid:
nogroup:x:65534:
GROUP
127.0.0.1 localhost
127.0.1.1 $host
HOSTS
passwd: files
group: files
hosts: files
NSSWITCH
