// What the engines tell the user. `cause` is what the system or the engine said, in its own words.
import { message } from "../core/messages.ts";

export const dataNotLoaded = message<{ cause: string }>("data_not_loaded", {
  en: ({ cause }) => `The data could not be loaded. ${cause}`,
  ja: ({ cause }) => `データを読み込めませんでした。${cause}`,
  advice: {
    en: () => "Check that the files are whole. If they are very large, split them or give a query with --sql.",
    ja: () =>
      "ファイルが壊れていないか確認してください。非常に大きい場合は、分割するか --sql でクエリを指定してください。",
  },
});

export const noPython = message<{ cause: string; byLauncher?: boolean }>("no_python", {
  en: ({ cause }) => `Python cannot be used: ${cause}`,
  ja: ({ cause }) => `Python を使えません: ${cause}`,
  advice: {
    en: ({ byLauncher }) =>
      byLauncher
        ? "Check URATORI_PYTHON_LAUNCHER: it must start a Python that has pandas and matplotlib, with stdin open."
        : "Install pandas 2 and matplotlib for Python 3.9 or newer (python3 -m venv .venv && .venv/bin/pip install pandas matplotlib) and set URATORI_PYTHON=.venv/bin/python, or use --engine sql, which needs neither.",
    ja: ({ byLauncher }) =>
      byLauncher
        ? "URATORI_PYTHON_LAUNCHER を確認してください。pandas と matplotlib のある Python を、標準入力を開いたまま起動する必要があります。"
        : "Python 3.9 以降に pandas 2 と matplotlib を入れて URATORI_PYTHON に指定するか、どちらも不要な --engine sql を使ってください。",
  },
});

export const noSandbox = message<{ cause: string }>("no_sandbox", {
  en: ({ cause }) => `Generated Python needs a sandbox, and bubblewrap cannot run here: ${cause}`,
  ja: ({ cause }) => `生成された Python の実行にはサンドボックスが必要ですが、bubblewrap を使えません: ${cause}`,
  advice: {
    en: () =>
      'On Linux, install bubblewrap (apt install bubblewrap) and allow it user namespaces. Elsewhere, set URATORI_PYTHON_LAUNCHER, such as "docker run --rm -i --network none --memory 2g IMAGE python". To run generated code with your own rights instead, pass --unsandboxed.',
    ja: () =>
      "Linux では bubblewrap を入れ（apt install bubblewrap）、ユーザー名前空間を許可してください。他の OS では URATORI_PYTHON_LAUNCHER を設定します。自分の権限でそのまま実行するには --unsandboxed を付けます。",
  },
});

export const assumedConstant = message<{ value: number }>("assumption", {
  en: ({ value }) => `The constant ${value} is an assumption: it is in neither the request nor the sources.`,
  ja: ({ value }) => `定数 ${value} は仮定です。依頼にも資料にもありません。`,
});
