//! Has yosys read a module's files.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};

use super::includes::originals;
use crate::build::synthesis::{DEFINE, IN_RANGE, VENDOR_CELLS};
use crate::cache;
use crate::hdl::import::{Import, Original};
use crate::hdl::prelude::{Bits, Synth};
use crate::hdl::yosys;
use crate::spelling::suggest;
use crate::tools::Tool;

/// Leaves registers, memories with at most one write port, and the operations that `import` knows. A loop through
/// some bits of a word, as in a chain of carries, is no loop once those words are gates.
const TO_PLAIN_CELLS: &str = "memory_nordff; dffunmap; flatten; opt_expr; opt_merge; opt_clean; memory_share -nosat -nowiden; \
    memory_collect; memory_narrow; memory_map t:$mem_v2 r:WR_PORTS>1 %i; \
    techmap t:$div t:$mod t:$divfloor t:$modfloor t:$pow t:$bmux t:$demux t:$bwmux t:$bweqx t:$buf; \
    scc -select; techmap; select -clear; setundef -zero; delete t:$scopeinfo; opt_clean";
/// What yosys says, and the cure.
const CURES: [(&str, &str); 5] = [
    (
        "parameter",
        "give `#[verilog]` only the parameters that the module has",
    ),
    (
        "is not part of the design",
        "name that module's file in `#[verilog]` too",
    ),
    ("include file", "name that file in `#[verilog]` too"),
    (
        "$readmem",
        "icecade cannot give the tools that file: keep the words in a `Ram` or a `Rom`, with `HexFile`",
    ),
    (
        ": syntax error",
        "if it is SystemVerilog, let its name end in `.sv`",
    ),
];

thread_local! {
    /// A block is asked several times, and there may be many of it.
    static KNOWN: RefCell<HashMap<Sources, Result<Rc<Import>, String>>> = RefCell::default();
}

/// The arguments of one `#[verilog]`.
#[derive(Clone, PartialEq, Eq)]
pub struct Sources {
    /// Each with its path.
    pub files: &'static [(&'static str, &'static [u8])],
    pub module: &'static str,
    /// Each with its value, in Verilog.
    pub parameters: Vec<(&'static str, String)>,
}

/// The files are long, and seldom tell two of these apart.
impl std::hash::Hash for Sources {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.module, &self.parameters).hash(state);
    }
}

impl Sources {
    /// The module, or why it cannot be used.
    pub fn imported(&self) -> Result<Rc<Import>, String> {
        KNOWN.with_borrow_mut(|known| {
            let read = || {
                self.read().map(Rc::new).map_err(|error| {
                    format!(
                        "the Verilog module `{}` cannot be used: {error:#}",
                        self.module
                    )
                })
            };
            known.entry(self.clone()).or_insert_with(read).clone()
        })
    }

    fn read(&self) -> Result<Import> {
        let (files, instance) = (originals(self.files)?, self.with_parameters());
        let yosys = Tool::Yosys.find()?;
        let dialect = if files.iter().any(Original::is_system_verilog) {
            "-sv"
        } else {
            ""
        };
        let names = Vec::from_iter(files.iter().map(|file| file.name.as_str()));
        // An instance gets its parameters just as the one in the build will.
        let wrapper = format!("module icecade_wrapper;\n{instance} wrapped ();\nendmodule\n");
        let script = format!(
            "read_verilog {dialect} {}\ntee -q -o modules.txt ls\n{VENDOR_CELLS}\nread_verilog icecade_wrapper\n\
             hierarchy -check -top icecade_wrapper; setattr -mod -set top 1 icecade_wrapper/wrapped %M\n\
             delete icecade_wrapper; hierarchy; rename -top top\n\
             {DEFINE}; {TO_PLAIN_CELLS}; json -o netlist.json top\n",
            names.join(" ")
        );
        let fingerprint = yosys.fingerprint()?;
        let key = [&script, &wrapper, &fingerprint, IN_RANGE.1].into_iter();
        let texts = files.iter().map(|file| file.text.as_str());
        let key = Vec::from_iter(key.chain(texts).map(str::as_bytes));
        let folder = cache::entry("imports", &key, |folder| {
            (files.iter()).try_for_each(|file| fs::write(folder.join(&file.name), &file.text))?;
            fs::write(folder.join("icecade_wrapper"), &wrapper)?;
            fs::write(folder.join("import.ys"), &script)?;
            fs::write(folder.join(IN_RANGE.0), IN_RANGE.1)?;
            let outcome =
                yosys.attempt(["-q", "-E", "read.d", "import.ys"], folder, "yosys.log")?;
            self.check_modules(folder)?;
            if !outcome.status.success() {
                let cause = outcome.cause().replace("icecade_wrapper:2: ", "");
                let cure = CURES.iter().find(|(sign, _)| cause.contains(sign));
                let cure = cure.map_or(String::new(), |(_, cure)| format!(" ({cure})"));
                bail!("yosys says: {cause}{cure}");
            }
            check_files_read(
                &fs::read_to_string(folder.join("read.d"))?,
                &files,
                &instance,
            )
        })?;
        let netlist = yosys::Module::parse(&fs::read(folder.join("netlist.json"))?)?;
        let modules = modules_in(&folder).unwrap_or_default();
        Import::new(self.module, instance, (files, modules), &netlist)
    }

    fn check_modules(&self, folder: &Path) -> Result<()> {
        let Some(modules) = modules_in(folder) else {
            return Ok(());
        };
        ensure!(
            modules.iter().any(|name| name == self.module),
            "its files have no such module: {}",
            suggest(self.module, modules.iter().map(String::as_str))
        );
        ensure!(
            modules.iter().all(|name| name != "top"),
            "its files have a module `top`, which is what icecade calls the whole chip: rename that one"
        );
        Ok(())
    }

    fn with_parameters(&self) -> String {
        let each = (self.parameters.iter()).map(|(name, value)| format!(".{name}({value})"));
        match self.parameters.is_empty() {
            true => self.module.into(),
            false => format!("{} #({})", self.module, Vec::from_iter(each).join(", ")),
        }
    }
}

/// Refuses a file that yosys has found by a path of the user's own, since no edit to that would be noticed.
fn check_files_read(rule: &str, files: &[Original], instance: &str) -> Result<()> {
    let rule = rule.replace("\\ ", " ");
    let texts = files
        .iter()
        .map(|file| file.text.as_str())
        .chain([instance]);
    let mut quoted = texts
        .flat_map(str::lines)
        .flat_map(|line| line.split('"').skip(1).step_by(2));
    let is_read = |path: &&str| {
        let is_a_path = path.contains(['/', '\\']) && path.contains(char::is_alphanumeric);
        is_a_path && rule.contains(&format!(" {path}"))
    };
    match quoted.find(is_read) {
        Some(path) => bail!(
            "it reads {path}, which icecade cannot follow: name an included file in `#[verilog]` too, and keep words in a `Ram` or a `Rom`, with `HexFile`"
        ),
        None => Ok(()),
    }
}

/// As yosys has listed them, if it has got so far.
fn modules_in(folder: &Path) -> Option<Vec<String>> {
    let list = fs::read_to_string(folder.join("modules.txt")).ok()?;
    Some(
        list.lines()
            .filter_map(|line| line.strip_prefix("  "))
            .map(String::from)
            .collect(),
    )
}

/// What a module's parameter can be given.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be a parameter of a Verilog module: give it an integer, a `bool`, `Bits` or a `&str`"
)]
pub trait Parameter {
    /// In Verilog.
    fn literal(self) -> String;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Parameter for $integer {
            /// A bare number has 32 bits and a sign, as in a Verilog instance.
            fn literal(self) -> String {
                match (i32::try_from(self), u32::try_from(self)) {
                    (Ok(_), _) => self.to_string(),
                    (_, Ok(_)) => format!("32'd{self}"),
                    _ => format!("{}'{}h{self:x}", Self::BITS, if Self::MIN == 0 { "" } else { "s" }),
                }
            }
        }
    )*};
}
integers!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);

impl Parameter for bool {
    fn literal(self) -> String {
        u8::from(self).to_string()
    }
}

impl<const N: usize> Parameter for Bits<N> {
    fn literal(self) -> String {
        format!("{:x}", self.verilog())
    }
}

impl Parameter for &str {
    fn literal(self) -> String {
        let byte = |byte: u8| match byte.is_ascii_alphanumeric() || b" _-./:".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("\\{byte:03o}"),
        };
        format!("\"{}\"", String::from_iter(self.bytes().map(byte)))
    }
}
