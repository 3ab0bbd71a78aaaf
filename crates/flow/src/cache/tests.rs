use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use tempfile::TempDir;

use super::*;

/// Three entries of this size fit in a megabyte, and four do not.
const ENTRY_BYTES: usize = 300_000;

fn one_megabyte() -> (TempDir, Cache) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().into();
    (folder, Cache { root, cap_mb: 1 })
}

/// The entry, and whether it had to be made.
fn fetch(cache: &Cache, key: &str) -> (Entry, bool) {
    let mut was_made = false;
    let entry = cache.entry("builds", &[key.as_bytes()], |folder| {
        was_made = true;
        fs::create_dir(folder.join("inner"))?;
        fs::write(folder.join("inner/key"), key)?;
        Ok(fs::write(folder.join("bulk"), [7; ENTRY_BYTES])?)
    });
    (entry.unwrap(), was_made)
}

fn path_of(cache: &Cache, key: &str) -> PathBuf {
    cache.root.join("builds").join(hash(&[key.as_bytes()]))
}

/// Makes the entries, as if each had last been used a second after the one before, and long ago.
fn stock(cache: &Cache, keys: &[&str]) {
    for (key, second) in keys.iter().zip(1_000_000_000..) {
        fetch(cache, key);
        let lock = fs::File::create(path_of(cache, key).with_extension("lock")).unwrap();
        let date = SystemTime::UNIX_EPOCH + Duration::from_secs(second);
        lock.set_modified(date).unwrap();
    }
}

fn kept(cache: &Cache) -> Vec<&'static str> {
    let keys = ["a", "b", "c", "d"].into_iter();
    keys.filter(|key| path_of(cache, key).exists()).collect()
}

#[test]
fn many_threads_fill_an_entry_once() {
    let (_folder, cache) = one_megabyte();
    let fills = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| fills.fetch_add(fetch(&cache, "a").1.into(), Ordering::Relaxed));
        }
    });
    assert_eq!(fills.into_inner(), 1);
}

#[test]
fn a_failed_fill_leaves_nothing_for_the_next() {
    let (_folder, cache) = one_megabyte();
    let failure = cache.entry("builds", &[b"a"], |folder| {
        fs::write(folder.join("half"), "")?;
        anyhow::bail!("out of luck")
    });
    assert_eq!(failure.err().unwrap().to_string(), "out of luck");
    assert!(!fetch(&cache, "a").0.join("half").exists());
}

#[test]
fn the_parts_of_a_key_do_not_run_together() {
    assert_ne!(hash(&[b"ab", b"c"]), hash(&[b"a", b"bc"]));
}

#[test]
fn an_entry_with_any_damage_is_made_again() {
    let damages: [fn(&Path) -> io::Result<()>; 7] = [
        |entry| fs::write(entry.join("inner/key"), "b"),
        |entry| fs::write(entry.join("bulk"), [7; 4096]),
        |entry| fs::remove_file(entry.join("bulk")),
        |entry| fs::rename(entry.join("bulk"), entry.join("other")),
        |entry| fs::write(entry.join("seal"), ""),
        |entry| fs::remove_file(entry.join("seal")),
        |entry| fs::remove_dir_all(entry).and_then(|()| fs::write(entry, "")),
    ];
    let (_folder, cache) = one_megabyte();
    fetch(&cache, "a");
    for (number, damage) in damages.iter().enumerate() {
        assert!(!fetch(&cache, "a").1);
        damage(&path_of(&cache, "a")).unwrap();
        assert!(fetch(&cache, "a").1, "damage {number}");
    }
}

#[test]
fn the_entry_that_was_used_the_longest_ago_goes_first() {
    let (_folder, cache) = one_megabyte();
    stock(&cache, &["a", "b", "c"]);
    fetch(&cache, "a");
    fetch(&cache, "d");
    assert_eq!(kept(&cache), ["a", "c", "d"]);
    assert!(!path_of(&cache, "b").with_extension("lock").exists());
    assert_eq!(cache.used_mb(), 1);
}

#[test]
fn an_entry_in_use_and_a_file_of_the_users_outlast_any_cap() {
    let (_folder, mut cache) = one_megabyte();
    stock(&cache, &["a", "b", "c"]);
    let _in_use = fetch(&cache, "a");
    let others = ["builds/mine", &format!("photos/{}", hash(&[]))].map(|name| {
        let folder = cache.root.join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("file"), "mine").unwrap();
        fs::write(folder.with_extension("lock"), "").unwrap();
        folder
    });
    cache.cap_mb = 0;
    fetch(&cache, "d");
    assert_eq!(kept(&cache), ["a", "d"]);
    assert!(others.iter().all(|folder| folder.join("file").exists()));
}

#[test]
fn readers_always_find_their_entry_whole_while_others_evict() {
    let (_folder, mut cache) = one_megabyte();
    cache.cap_mb = 0;
    std::thread::scope(|scope| {
        for first in 0..4 {
            let cache = &cache;
            scope.spawn(move || {
                for key in ["a", "b", "c"].iter().cycle().skip(first).take(20) {
                    let (entry, _) = fetch(cache, key);
                    std::thread::yield_now();
                    assert!(seal::is_unbroken(&entry));
                }
            });
        }
    });
}
