dsh-console-zh(7)

# 名称

dsh-console-zh - dsh-console 中文快速入门

# 简介

DeepSeek Harness（DSH）需要你做决定时，
会停下来静静等待。
*dsh-console* 在终端里列出所有等待中的审批、提问和计划，
标出风险，
响铃提醒，
并让你用键盘作答。
DSH 里不需要安装任何东西。

# 连接

先启动 *dsh web*，
再打开另一个终端：

```
dsh-console login    # 粘贴 dsh web 打印的网址；旧版 DSH 不需要登录
dsh-console          # 打开面板，默认连接 127.0.0.1:3080
dsh-console --host ssh://me@build-box    # 远程机器上的 DSH
```

连不上时运行 *dsh-console doctor*，
它会说明原因和解决办法。
听不到提示音时运行 *dsh-console doctor --alert*。

界面语言跟随系统设置，
也可以直接指定：

```
dsh-console config set language zh
```

# 按键

|[ *按键*
:< *作用*
|  *j k*
:  上下移动
|  *Enter Esc*
:  打开、返回
|  *y*
:  批准一次； 还有没看到的内容时先翻页
|  *Y*
:  高风险请求在 y 之后再确认一次
|  *n N*
:  拒绝、拒绝并告诉智能体原因
|  *A*
:  总是允许：先预览规则再保存
|  *m*
:  设置会话的模式和预设
|  *z*
:  暂停提醒
|  *1 2 3 4*
:  队列、会话、历史、设置
|  *? q*
:  帮助、退出（不做任何决定）

每个键都要单独按下，
约 0.3 秒后生效，
不要跟着按回车。
这样，
敲错窗口的命令或粘贴的文字不会批准任何请求。
按键前请把输入法切换到英文。

# 减少打扰

```
dsh-console rules add allow 'cargo test *'
dsh-console mode --default auto --for 2h
dsh-console check 'git push --force'    # 只评估风险，不会执行
dsh-console report
```

*auto* 模式自动批准低、中风险的请求，
其余仍然问你。
规则和模式只在面板或 *dsh-console watch* 运行时起作用。
*auto* 防的是失误，
防不住有恶意的智能体。

# 另见

完整手册（英文）：*dsh-console*(1)、*dsh-console*(5)
