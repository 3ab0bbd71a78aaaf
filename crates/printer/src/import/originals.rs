//! The text of all the Verilog modules in one circuit. Each was simulated by itself, so none may change another here.

use anyhow::{Result, bail, ensure};

use super::Import;

/// In a file that we write, these lines stand before the users' own text. The second does if any is SystemVerilog.
pub const ORIGINALS: &str = "// What follows is the text of the files that `#[verilog]` names.\n";
pub const SYSTEM_VERILOG: &str = "// Some of it is SystemVerilog.\n";

/// One of the user's files.
#[derive(Clone, PartialEq)]
pub struct Original {
    pub name: String,
    pub text: String,
}

impl Original {
    pub fn is_system_verilog(&self) -> bool {
        self.name.to_lowercase().ends_with(".sv")
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        let code = self.text.lines().filter_map(|line| line.split("//").next());
        let is_a_gap = |it: char| !it.is_alphanumeric() && !"_$`".contains(it);
        code.flat_map(move |line| line.split(is_a_gap))
            .filter(|word| !word.is_empty())
    }

    fn names_after(&self, keyword: &'static str) -> impl Iterator<Item = &str> {
        let pairs = self.words().zip(self.words().skip(1));
        pairs.filter_map(move |(word, name)| (word == keyword).then_some(name))
    }

    fn uses_a_macro_of(&self, other: &Self) -> bool {
        let macros = Vec::from_iter(other.names_after("`define"));
        let tested = ["`ifdef", "`ifndef", "`elsif"].map(|keyword| self.names_after(keyword));
        let expanded = self.words().filter_map(|word| word.strip_prefix('`'));
        (tested.into_iter().flatten().chain(expanded)).any(|name| macros.contains(&name))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Originals {
    /// Each file that has a module, with the texts before it whose macros it uses.
    known: Vec<(Original, Vec<String>)>,
    lists: Vec<Vec<Original>>,
    text: String,
}

impl Originals {
    pub(crate) fn add(&mut self, import: &Import) -> Result<()> {
        if self.lists.contains(&import.files) {
            return Ok(());
        }
        self.lists.push(import.files.clone());
        let mut written = Vec::new();
        for (place, file) in import.files.iter().enumerate() {
            let givers = import.files[..place]
                .iter()
                .filter(|it| file.uses_a_macro_of(it));
            if !self.admit(file, &Vec::from_iter(givers.clone()), import)? {
                continue;
            }
            if let Some(Original { name, .. }) =
                givers.clone().find(|giver| !written.contains(giver))
            {
                bail!(
                    "{} uses a macro of {name}, which another `#[verilog]` names too: move the macros to a file with no module, and name that in both",
                    file.name
                );
            }
            self.text += &format!(
                "\n// {}\n{}\n",
                file.name.escape_debug(),
                file.text.trim_end()
            );
            written.push(file);
        }
        let mut macros =
            Vec::from_iter(written.iter().flat_map(|file| file.names_after("`define")));
        macros.sort();
        macros.dedup();
        self.text
            .extend(macros.iter().map(|name| format!("`undef {name}\n")));
        if written
            .iter()
            .any(|file| file.text.contains("`default_nettype"))
        {
            self.text += "`default_nettype wire\n";
        }
        Ok(())
    }

    /// Tells whether the file must be written. One that has only macros is written for each module that names it.
    fn admit(&mut self, file: &Original, givers: &[&Original], import: &Import) -> Result<bool> {
        let givers = Vec::from_iter(givers.iter().map(|giver| giver.text.clone()));
        if let Some((_, earlier)) = self.known.iter().find(|(known, _)| known.text == file.text) {
            ensure!(
                *earlier == givers,
                "two blocks read {} with different macros, and a chip has each module only once: make those parameters, or copy the module under another name",
                file.name
            );
            return Ok(false);
        }
        let modules = file.names_after("module");
        let modules =
            Vec::from_iter(modules.filter(|name| import.modules.iter().any(|it| it == name)));
        let others = self
            .known
            .iter()
            .filter(|(known, _)| !import.files.contains(known));
        for (known, _) in others {
            if let Some(name) = known.names_after("module").find(|it| modules.contains(it)) {
                bail!(
                    "{} and {} both have a module `{name}`: rename one of the two",
                    known.name,
                    file.name
                );
            }
        }
        self.known
            .extend((!modules.is_empty()).then(|| (file.clone(), givers)));
        Ok(true)
    }

    pub(crate) fn text(&self) -> String {
        let is_system_verilog = self.lists.iter().flatten().any(Original::is_system_verilog);
        match (self.lists.is_empty(), is_system_verilog) {
            (true, _) => String::new(),
            (false, false) => format!("\n{ORIGINALS}{}", self.text),
            (false, true) => format!("\n{ORIGINALS}{SYSTEM_VERILOG}{}", self.text),
        }
    }
}
