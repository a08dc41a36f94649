//! The defaults, then the file, then the environment.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};
use toml::{Table, Value};

use super::{Settings, files};
use crate::language::toml_error;

const PREFIX: &str = "LOTSE_";

/// Where the settings come from. It is kept, to read them again when the file changes.
#[derive(Clone, Default)]
pub struct Source {
    pub file: Option<PathBuf>,
    /// Each with its full name.
    pub variables: Vec<(String, String)>,
}

fn flatten(table: Table, section: &str, into: &mut BTreeMap<String, Value>) {
    for (name, value) in table {
        match value {
            Value::Table(inner) => flatten(inner, &format!("{section}{name}."), into),
            value => drop(into.insert(format!("{section}{name}"), value)),
        }
    }
}

fn parse(text: &str) -> Result<BTreeMap<String, Value>, String> {
    let mut values = BTreeMap::new();
    flatten(text.parse().map_err(|error| toml_error(text, &error))?, "", &mut values);
    Ok(values)
}

/// The key that is spelt most alike, or that has the same name in another section.
fn nearest<'a>(key: &str, known: &'a BTreeMap<String, Value>) -> &'a str {
    let name = |key: &str| key.rsplit('.').next().unwrap_or_default().to_owned();
    let distance = |other: &&String| {
        let whole = strsim::osa_distance(key, other);
        (whole.min(2 + 2 * strsim::osa_distance(&name(key), &name(other))), whole)
    };
    known.keys().min_by_key(distance).map_or("", String::as_str)
}

fn plainly(error: &config::ConfigError) -> String {
    let text = error.to_string();
    text.split_once("does not have variant constructor ")
        .map_or(text.clone(), |(_, rest)| format!("there is no value {rest}; `lotse show lotse.toml` lists them"))
}

fn is_path(key: &str) -> bool {
    key.ends_with("_dir") || key.ends_with(".dir") || key.ends_with("_file")
}

impl Source {
    /// `given` is the value of `--config`.
    pub fn of_process(given: Option<PathBuf>) -> Self {
        let variables =
            std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        Self {
            file: given.or_else(|| Some(PathBuf::from("lotse.toml")).filter(|file| file.exists())),
            variables: variables.filter(|(name, _)| name.starts_with(PREFIX)).collect(),
        }
    }

    /// With a store of its own, the terminal's `office` as the admin, and nothing that reaches anybody else.
    pub fn for_practice(mut self) -> Result<Self> {
        let store = self.load()?.data_dir.join("practice").to_string_lossy().into_owned();
        let office = "terminal:office";
        let apart = [
            ("DATA_DIR", &*store),
            ("ADMIN__USERS", office),
            ("ADMIN__NOTIFY", office),
            ("MAIL__HOST", ""),
            ("BACKUP__DIR", ""),
            ("BACKUP__KEEP", "0"),
        ];
        self.variables.extend(apart.map(|(name, value)| (format!("{PREFIX}{name}"), value.to_owned())));
        Ok(self)
    }

    pub fn load(&self) -> Result<Settings> {
        let mut values = parse(files::built_in("settings.toml")).expect("the built-in settings are valid");
        let lists: Vec<String> =
            values.iter().filter(|(_, value)| value.is_array()).map(|(key, _)| key.clone()).collect();
        if let Some(file) = &self.file {
            Self::add_file(file, &mut values)?;
        }
        for (name, text) in &self.variables {
            let key = name[PREFIX.len()..].to_lowercase().replace("__", ".");
            if !values.contains_key(&key) {
                let meant = nearest(&key, &values).replace('.', "__").to_uppercase();
                bail!("the variable {name} is no setting; did you mean {PREFIX}{meant}?");
            }
            values.insert(key, text.as_str().into());
        }
        let empty_files = Self::add_secrets(&mut values)?;
        let named = values.iter().filter(|(key, _)| key.ends_with("_file")).filter_map(|(_, path)| path.as_str());
        let own_files = named.map(PathBuf::from).chain(self.file.clone()).collect();
        let mut builder = config::Config::builder();
        for (key, value) in values {
            let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let list = |items: Vec<String>| {
                items.iter().map(|item| item.trim().to_owned()).filter(|item| !item.is_empty()).collect::<Vec<_>>()
            };
            builder = match (lists.contains(&key), value.as_array()) {
                (_, Some(items)) => builder.set_override(key, list(items.iter().map(text).collect())),
                (true, None) => builder.set_override(key, list(text(&value).split(',').map(str::to_owned).collect())),
                (false, None) => builder.set_override(key, text(&value)),
            }?;
        }
        let settings: Settings = builder
            .build()?
            .try_deserialize()
            .map_err(|error| anyhow!("a setting needs mending: {}", plainly(&error)))?;
        settings.check().map(|()| Settings { own_files, empty_files, ..settings })
    }

    fn add_file(file: &Path, values: &mut BTreeMap<String, Value>) -> Result<()> {
        let text = files::read(file)?;
        for (key, value) in parse(&text).map_err(|error| anyhow!("mend {}, {error}", file.display()))? {
            if !values.contains_key(&key) {
                let meant = nearest(&key, values);
                let place = meant
                    .rsplit_once('.')
                    .map_or("above the first [section]".into(), |own| format!("under [{}]", own.0));
                bail!("`{key}` in {} is no setting; did you mean `{meant}`, {place}?", file.display());
            }
            values.insert(key, value);
        }
        let folder = std::path::absolute(file)?.parent().map(Path::to_owned).unwrap_or_default();
        for (key, value) in values.iter_mut().filter(|(key, _)| is_path(key)) {
            if let Some(path) = value.as_str().filter(|path| !path.is_empty() || key == "config_dir") {
                let at_home = path.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
                *value = at_home.unwrap_or_else(|| folder.join(path)).to_string_lossy().into_owned().into();
            }
        }
        Ok(())
    }

    /// A secret is a key with a `_file` twin. An empty one is left out, which makes it `None`.
    /// Returns the twins that name an empty file.
    fn add_secrets(values: &mut BTreeMap<String, Value>) -> Result<Vec<String>> {
        let mut empty = Vec::new();
        let secrets = values.keys().filter_map(|key| key.strip_suffix("_file")).filter(|key| values.contains_key(*key));
        for key in secrets.map(str::to_owned).collect::<Vec<_>>() {
            let given = |key: &str| values[key].as_str().map_or_else(|| values[key].to_string(), str::to_owned);
            let secret = match given(&format!("{key}_file")).as_str() {
                "" => given(&key),
                path => files::read(Path::new(path)).with_context(|| format!("`{key}_file`"))?,
            };
            let has_file = !given(&format!("{key}_file")).is_empty();
            empty.extend((has_file && secret.trim().is_empty()).then(|| format!("{key}_file")));
            match secret.trim() {
                "" => values.remove(&key),
                secret => values.insert(key, secret.into()),
            };
        }
        Ok(empty)
    }
}

#[cfg(test)]
mod tests {
    use secrecy::ExposeSecret;

    use super::*;

    fn load(file: &str, variables: &[(&str, &str)]) -> Result<Settings> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("lotse.toml"), file)?;
        std::fs::write(folder.path().join("token"), "from-file\n")?;
        let variables = variables.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        Source { file: Some(folder.path().join("lotse.toml")), variables }.load()
    }

    #[test]
    fn the_environment_beats_the_file_and_the_file_the_defaults() {
        let file = "\u{feff}[telegram]\r\ntoken_file = 'token'\r\n[limits]\r\ntrip_days = 9\r\ntasks_a_day = 7\r\n";
        let variables = [("LOTSE_LIMITS__TRIP_DAYS", "5"), ("LOTSE_ADMIN__NOTIFY", "telegram:1, mailto:a@example.org")];
        let settings = load(file, &variables).unwrap();
        assert_eq!(
            (settings.limits.trip_days, settings.limits.tasks_a_day, settings.limits.voice_seconds),
            (5, 7, 300)
        );
        assert_eq!(settings.admin.notify.len(), 2);
        assert_eq!(settings.telegram.token.unwrap().expose_secret(), "from-file");
    }

    #[test]
    fn a_wrong_setting_is_named_with_its_remedy() {
        let cases: [(_, &[_], _); 7] = [
            ("[telegram]\ntokn = 'x'", &[], "did you mean `telegram.token`"),
            ("pacing = false", &[], "did you mean `telegram.pacing`"),
            ("", &[("LOTSE_ADMIN_NOTIFY", "x")], "did you mean LOTSE_ADMIN__NOTIFY"),
            ("\n\nflows = [", &[], "line 3"),
            ("timezone = 'Zurich'", &[], "Europe/Zurich"),
            ("", &[("LOTSE_LIMITS__TRIP_DAYS", "many")], "limits.trip_days"),
            ("", &[("LOTSE_ADMIN__NOTIFY", "900")], "telegram:900"),
        ];
        for (file, variables, wanted) in cases {
            let error = load(file, variables).err().unwrap().to_string();
            assert!(error.contains(wanted) && !error.contains('\n'), "{error}");
        }
    }
}
