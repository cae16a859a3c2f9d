/* Disks, volumes and file systems. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule mount_rules[] = {
	{"$ !-a|--all|-o", .effect = E_INSPECTS},
	{0},
};

static const struct rule umount_rules[] = {
	{"status|info|dump", .effect = E_INSPECTS},
	{0},
};

static const struct rule tune2fs_rules[] = {
	{"-l", .effect = E_INSPECTS},
	{0},
};

static const struct rule swapon_rules[] = {
	{"$ !-a|-D|--all|--detach-all", .effect = E_INSPECTS},
	{"-s|--show|-l|--list !-f", .effect = E_INSPECTS},
	{0},
};

static const struct rule wipefs_rules[] = {
	{"-n|--no-act", .effect = E_DRY_RUN},
	{"-a|--all|-o|--offset|-f|--force", .effect = E_WIPES_DISK},
	{0},
};

static const struct rule fdisk_rules[] = {
	{"-l|--list|-p|--print !-Z|-z|-o|-n|-d|--zap*|--delete|--clear", .effect = E_INSPECTS},
	{"--dump !-Z|-z|-o|-n|-d|--zap*|--delete|--clear", .effect = E_INSPECTS},
	{0},
};

static const struct rule parted_rules[] = {
	{"~mklabel|mktable|mkpart|rm|resizepart|set|name|destroy|delete", .effect = E_WIPES_DISK},
	{"-l|--list", .effect = E_INSPECTS},
	{"~print|show", .effect = E_INSPECTS},
	{0},
};

static const struct rule badblocks_rules[] = {
	{"-w|-n", .effect = E_WIPES_DISK},
	{0},
};

static const struct rule hdparm_rules[] = {
	{"--security-*|--trim-*|--write-sector|--make-bad-sector|--dco-*", .effect = E_WIPES_DISK},
	{"-I|-i|-t|-T|-C|--get*|--report", .effect = E_INSPECTS},
	{0},
};

static const struct rule nvme_rules[] = {
	{"format|sanitize|write*|delete-ns", .effect = E_WIPES_DISK},
	{"list*|*-log|id-*", .effect = E_INSPECTS},
	{0},
};

static const struct rule cryptsetup_rules[] = {
	{"luksFormat|erase|luksErase|luksKillSlot|luksRemoveKey|reencrypt", .effect = E_WIPES_DISK},
	{"remove_all|wipe_table", .effect = E_WIPES_DISK},
	{"status|luksDump|isLuks|luksUUID|benchmark|ls|info", .effect = E_INSPECTS},
	{0},
};

static const struct rule mdadm_rules[] = {
	{"--zero-superblock|-C|--create", .effect = E_WIPES_DISK},
	{"-D|--detail|-E|--examine|-Q|--query", .effect = E_INSPECTS},
	{0},
};

static const struct rule zfs_rules[] = {
	{"destroy -n", .effect = E_DRY_RUN},
	{"destroy|labelclear|rollback", .effect = E_WIPES_DISK},
	{"list|get|status|iostat|history|diff|holds|version", .effect = E_INSPECTS},
	{0},
};

static const struct rule btrfs_rules[] = {
	{"subvolume|subvol|sub|device delete|del|remove", .effect = E_BACKUP_DELETE},
	{"* list|show|df|du|usage|status|stats|get", .effect = E_INSPECTS},
	{0},
};

static const struct rule ceph_rules[] = {
	{"-rm|-rmr|-r|-f", .effect = E_DATA_DELETE},
	{"~df", .effect = E_QUERIES},
	{0},
};

static const struct rule smartctl_rules[] = {
	{"-s|--smart|--set|-X", .effect = E_STORAGE},
	{0},
};

static const struct tool tools[] = {
	{"badblocks", .effect = E_INSPECTS, .rules = badblocks_rules},
	{"blkdiscard", .effect = E_WIPES_DISK},
	{"blockdev", .as = "hdparm"},
	{"btrfs", .effect = E_STORAGE, .rules = btrfs_rules},
	{"ceph", .operands = "<verb>", .rules = ceph_rules, .flags = TOOL_HELP},
	{"cfdisk", .effect = E_WIPES_DISK},
	{"cgdisk", .effect = E_WIPES_DISK},
	{"cryptsetup", .effect = E_STORAGE, .rules = cryptsetup_rules},
	{"ddrescue", .effect = E_WIPES_DISK},
	{"debugfs", .as = "umount"},
	{"dmsetup", .as = "cryptsetup"},
	{"e2fsck", .as = "umount"},
	{"e2label", .as = "umount"},
	{"eject", .as = "umount"},
	{"fdisk", .effect = E_WIPES_DISK, .rules = fdisk_rules},
	{"fsck", .as = "umount"},
	{"fstrim", .as = "umount"},
	{"fusermount", .as = "umount"},
	{"fusermount3", .as = "umount"},
	{"gdisk", .as = "fdisk"},
	{"gluster", .as = "ceph"},
	{"gpart", .as = "parted"},
	{"gpt", .as = "parted"},
	{"growpart", .as = "umount"},
	{"hadoop", .as = "ceph"},
	{"hdfs", .as = "ceph"},
	{"hdparm", .effect = E_STORAGE, .rules = hdparm_rules},
	{"kpartx", .as = "umount"},
	{"losetup", .as = "swapon"},
	{"lvchange", .as = "umount"},
	{"lvconvert", .as = "umount"},
	{"lvcreate", .as = "umount"},
	{"lvextend", .as = "umount"},
	{"lvm", .operands = "<command>", .flags = TOOL_STOPS},
	{"lvreduce", .effect = E_WIPES_DISK},
	{"lvremove", .effect = E_WIPES_DISK},
	{"lvrename", .as = "umount"},
	{"lvresize", .as = "umount"},
	{"mdadm", .effect = E_STORAGE, .rules = mdadm_rules},
	{"mkdosfs", .effect = E_WIPES_DISK},
	{"mke2fs", .effect = E_WIPES_DISK},
	{"mkfs", .effect = E_WIPES_DISK},
	{"mkntfs", .effect = E_WIPES_DISK},
	{"mkswap", .effect = E_WIPES_DISK},
	{"mount", .effect = E_STORAGE, .rules = mount_rules, .options = "=-t"},
	{"newfs", .effect = E_WIPES_DISK},
	{"newfs_apfs", .effect = E_WIPES_DISK},
	{"newfs_hfs", .effect = E_WIPES_DISK},
	{"newfs_msdos", .effect = E_WIPES_DISK},
	{"ntfsfix", .as = "umount"},
	{"nvme", .effect = E_STORAGE, .rules = nvme_rules},
	{"nwipe", .effect = E_WIPES_DISK},
	{"parted", .effect = E_WIPES_DISK, .rules = parted_rules},
	{"partprobe", .as = "umount"},
	{"pvcreate", .effect = E_WIPES_DISK},
	{"pvmove", .as = "umount"},
	{"pvremove", .effect = E_WIPES_DISK},
	{"pvresize", .as = "umount"},
	{"rados", .as = "ceph"},
	{"rbd", .as = "ceph"},
	{"resize2fs", .as = "umount"},
	{"sfdisk", .as = "fdisk"},
	{"sg_format", .effect = E_WIPES_DISK},
	{"sg_sanitize", .effect = E_WIPES_DISK},
	{"sgdisk", .as = "fdisk"},
	{"smartctl", .effect = E_INSPECTS, .rules = smartctl_rules},
	{"swapoff", .as = "umount"},
	{"swapon", .effect = E_STORAGE, .rules = swapon_rules},
	{"tune2fs", .effect = E_STORAGE, .rules = tune2fs_rules},
	{"udisksctl", .as = "umount"},
	{"umount", .effect = E_STORAGE, .rules = umount_rules},
	{"vgchange", .as = "umount"},
	{"vgcreate", .as = "umount"},
	{"vgextend", .as = "umount"},
	{"vgreduce", .as = "umount"},
	{"vgremove", .effect = E_WIPES_DISK},
	{"wipefs", .effect = E_INSPECTS, .rules = wipefs_rules},
	{"xfs_growfs", .as = "umount"},
	{"xfs_repair", .as = "umount"},
	{"zfs", .effect = E_STORAGE, .rules = zfs_rules},
	{"zpool", .as = "zfs"},
};
// clang-format on

const struct family family_disks = {tools, ARRAY_LEN(tools)};
